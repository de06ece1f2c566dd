package avatar

import (
	"cmp"
	"slices"
)

// weights is how strongly each bone moves a point. They add up to 1.
type weights [boneCount]float32

// influence is one of the four weights that the shader takes for a vertex.
type influence struct {
	bone   int
	weight float32
}

// toward gives a share of the whole to one bone.
func (w weights) toward(bone int, share float32) weights {
	for i := range w {
		w[i] *= 1 - share
	}
	w[bone] += share
	return w
}

// mirrored hands a share of each left bone's weight to its right twin.
func (w weights) mirrored(share float32) weights {
	for left := shoulder; left < shoulder+limbBones; left++ {
		w[left], w[left+limbBones] = w[left]*(1-share), w[left]*share
	}
	return w
}

// strongest returns the four largest weights, the largest first.
func (w weights) strongest() [4]influence {
	var all [boneCount]influence
	for bone, weight := range w {
		all[bone] = influence{bone, weight}
	}
	slices.SortStableFunc(all[:], func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
	return [4]influence(all[:])
}
