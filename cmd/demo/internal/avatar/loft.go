package avatar

import (
	"math"
	"slices"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

const quarterTurn = fullTurn / 4

// loft turns tubes into the left half of a net, at one level of detail.
type loft struct {
	net
	level detail
}

// part is a tube that has been lofted.
type part struct {
	rings       []ring
	rows        []row   // one for each ring
	start, step float32 // the angle of a row's first knot, and from each to the next
}

func (p *part) top() (row, paint) { return p.rows[len(p.rows)-1], p.rings[len(p.rings)-1].paint }

// tube lofts a tube. An end that does not come to a point is left open.
func (l *loft) tube(t tube) *part {
	corners := t.sides[l.level]
	if corners == 0 {
		return nil
	}
	p := &part{rings: t.ringsAt(l.level), start: t.facing, step: fullTurn / float32(corners)}
	if t.halved() {
		p.start = -quarterTurn
	}
	for i, r := range p.rings {
		p.rows = append(p.rows, l.row(&t, r, p.start, p.step))
		if i > 0 {
			l.stitch(p.rows[i-1], p.rows[i], p.rings[i-1].paint)
		}
	}
	return p
}

func (l *loft) row(t *tube, r ring, start, step float32) (knots row) {
	corners := t.sides[l.level]
	at := func(corner int) int {
		return l.add(knot{t.point(r, start+step*float32(corner), corners), t.weights(r)})
	}
	switch {
	case r.wide == 0:
		return row{at(0)}
	case t.halved():
		for corner := range corners/2 + 1 {
			knots = append(knots, at(corner))
		}
		l.knots[knots[0]].position[0], l.knots[knots[corners/2]].position[0] = 0, 0 // exactly, for mirror
		return knots
	}
	for corner := range corners {
		knots = append(knots, at(corner))
	}
	return append(knots, knots[0])
}

// stack continues a part upward with another tube.
func (l *loft) stack(host *part, t tube) {
	top, p := host.top()
	l.stitch(top, l.tube(t).rows[0], p)
}

// branch grows a tube out of the side of a part, between two heights. The hole's
// rim takes the place of the tube's last ring.
func (l *loft) branch(host *part, low, high float32, t tube) *part {
	socket := t.rings[len(t.rings)-1]
	t.rings = t.rings[:len(t.rings)-1]
	limb := l.tube(t)
	if limb == nil {
		return nil
	}
	patch := host.patch(low, high, t.facing)
	rim := l.cut(patch)
	step := fullTurn / float32(len(rim))
	start := t.facing - quarterTurn - step*float32(len(patch)-1)/2
	for i, k := range rim {
		l.knots[k] = knot{t.point(socket, start+step*float32(i), len(rim)), t.weights(socket)}
	}
	top, p := limb.top()
	l.join(top, rim, p)
	return limb
}

// patch returns the knots between two heights of the one or two faces that
// look toward an angle.
func (p *part) patch(low, high, angle float32) (patch []row) {
	halfSteps := int(math.Round(float64(2 * fullTurn * fraction((angle-p.start)/fullTurn) / p.step)))
	for i, r := range p.rings {
		if low <= r.y && r.y <= high {
			patch = append(patch, p.rows[i][(halfSteps-1)/2:halfSteps/2+2])
		}
	}
	return patch
}

// fork grows a leg out of the open bottom of a halved part. The two legs meet
// along a seam through the crotch.
func (l *loft) fork(host *part, crotch mgl32.Vec3, t tube) {
	rim := append(slices.Clone(host.rows[0]), l.add(knot{crotch, l.knots[host.rows[0][0]].weights}))
	for _, k := range rim {
		// The lower a knot hangs, the more it follows the leg.
		drag := 0.45 * math32.Sqrt(1-ease(crotch[1], waistY, l.knots[k].position[1]))
		l.knots[k].weights = l.knots[k].weights.toward(hip, drag)
	}
	top, p := l.tube(t).top()
	l.join(top, rim, p)
}
