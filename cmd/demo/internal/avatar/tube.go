package avatar

import (
	"math"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

// detail is how finely the figure is made.
type detail uint8

const (
	far detail = iota
	middle
	near
	detailCount
)

// ring is a cross-section of a tube.
type ring struct {
	y, x, z    float32 // its centre
	wide, deep float32 // its radii along X and Z; both 0 closes the tube
	lean       float32 // degrees by which it rises toward the tube's facing
	paint      paint   // from here to the next ring
	share      float32 // its place along the tube's bones: 1.5 is midway from the second to the third
	neededFrom detail
}

// sides is the number of a ring's corners at each level of detail. With 0 the
// tube is left out.
type sides [detailCount]int

// tube is a stack of rings from the bottom up, bent by a chain of bones. Angles
// around it are radians from the figure's left toward its back.
type tube struct {
	bones  []int
	sides  sides
	facing float32 // the angle of its first corner, and the side of its host that it grows from
	boxy   float32 // 0 is an ellipse, 1 nearly a rectangle
	curl   float32 // 1/m: how its sides turn up
	rings  []ring
}

// halved reports whether the figure's mirror plane runs through the tube.
func (t *tube) halved() bool { return t.rings[0].x == 0 }

// ringsAt returns the rings that a level of detail needs. Each takes the paint
// that covers most of the way to the next.
func (t *tube) ringsAt(level detail) (kept []ring) {
	var covered [paintCount]float32
	for i, r := range t.rings {
		if r.neededFrom <= level {
			kept, covered = append(kept, r), [paintCount]float32{}
		}
		if len(kept) > 0 && i+1 < len(t.rings) {
			last := &kept[len(kept)-1]
			if covered[r.paint] += t.rings[i+1].y - r.y; covered[r.paint] > covered[last.paint] {
				last.paint = r.paint
			}
		}
	}
	return kept
}

// point is on a ring that is drawn with so many corners.
func (t *tube) point(r ring, angle float32, corners int) mgl32.Vec3 {
	sin, cos := sincos(angle)
	out := 1 + 0.28*t.boxy*4*sin*sin*cos*cos // furthest on the diagonals
	// Make up for what a polygon lacks of its circle, or the figure slims as its detail drops.
	out /= math32.Sqrt(math32.Cos(math.Pi / float32(corners)))
	offset := mgl32.Vec3{r.wide * out * cos, 0, -r.deep * out * sin}
	offset[1] = t.curl * offset[0] * offset[0]
	sin, cos = sincos(t.facing)
	lean := mgl32.QuatRotate(mgl32.DegToRad(r.lean), mgl32.Vec3{sin, 0, cos})
	return mgl32.Vec3{r.x, r.y, r.z}.Add(lean.Rotate(offset))
}

// weights shares a ring between the two bones that it lies between.
func (t *tube) weights(r ring) (w weights) {
	first := int(r.share)
	w[t.bones[first]] = 1
	return w.toward(t.bones[min(first+1, len(t.bones)-1)], fraction(r.share))
}
