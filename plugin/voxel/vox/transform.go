package vox

// vector is a point of the lattice.
type vector [3]int

func (v vector) plus(w vector) vector { return vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

func (v vector) least(w vector) vector {
	return vector{min(v[0], w[0]), min(v[1], w[1]), min(v[2], w[2])}
}

// transform turns by right angles, or mirrors, and then moves: coordinate i of
// the result is signs[i]·p[axes[i]] + offset[i].
type transform struct{ axes, signs, offset vector }

func identity() transform { return transform{axes: vector{0, 1, 2}, signs: vector{1, 1, 1}} }

func (t *transform) apply(p vector) (q vector) {
	for i := range q {
		q[i] = t.signs[i]*p[t.axes[i]] + t.offset[i]
	}
	return q
}

// after returns the transform that applies first, then t.
func (t *transform) after(first transform) transform {
	both := transform{offset: t.apply(first.offset)}
	for i, axis := range t.axes {
		both.axes[i], both.signs[i] = first.axes[axis], t.signs[i]*first.signs[axis]
	}
	return both
}
