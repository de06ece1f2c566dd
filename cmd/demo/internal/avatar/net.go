package avatar

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// net is a mesh while it is modelled: faces share their knots whatever their paint.
type net struct {
	knots []knot
	faces []face
}

type knot struct {
	position mgl32.Vec3
	weights  weights
}

type face struct {
	knots [3]int // counter-clockwise from outside
	paint paint
}

// row is a line of knots, counter-clockwise from above. One that goes all the
// way round ends with its first knot again.
type row []int

func (n *net) add(k knot) int {
	n.knots = append(n.knots, k)
	return len(n.knots) - 1
}

// stitch fills the gap between two rows, which need not be of one length.
func (n *net) stitch(below, above row, p paint) {
	lastBelow, lastAbove := len(below)-1, len(above)-1
	for b, a := 0, 0; b < lastBelow || a < lastAbove; {
		// Take the edge whose middle comes first along its row.
		if a == lastAbove || b < lastBelow && (2*b+1)*lastAbove <= (2*a+1)*lastBelow {
			n.faces = append(n.faces, face{[3]int{below[b], below[b+1], above[a]}, p})
			b++
		} else {
			n.faces = append(n.faces, face{[3]int{below[b], above[a+1], above[a]}, p})
			a++
		}
	}
}

// join stitches a round row to the rim of a hole above it, with the least twist.
func (n *net) join(below row, rim []int, p paint) {
	var best row
	var least float32
	for start := range rim {
		turned := slices.Concat(rim[start:], rim[:start+1])
		var stretch float32
		for i, k := range below[:len(below)-1] {
			opposite := turned[(2*i*len(rim)/(len(below)-1)+1)/2]
			stretch += n.knots[k].position.Sub(n.knots[opposite].position).LenSqr()
		}
		if best == nil || stretch < least {
			best, least = turned, stretch
		}
	}
	n.stitch(below, best, p)
}

// cut removes the faces of a patch, given as rows from the bottom up. It returns
// the rim, clockwise from outside and starting at the patch's first knot.
func (n *net) cut(patch []row) (rim []int) {
	inside := slices.Concat(patch...)
	n.faces = slices.DeleteFunc(n.faces, func(f face) bool {
		return !slices.ContainsFunc(f.knots[:], func(k int) bool { return !slices.Contains(inside, k) })
	})
	top, last := len(patch)-1, len(patch[0])-1
	for i := range top {
		rim = append(rim, patch[i][0])
	}
	rim = append(rim, patch[top][:last]...)
	for i := top; i > 0; i-- {
		rim = append(rim, patch[i][last])
	}
	for i := last; i > 0; i-- {
		rim = append(rim, patch[0][i])
	}
	return rim
}

// mirror adds the right half to the left. They share the knots at X = 0.
func (n *net) mirror() {
	twins := make([]int, len(n.knots))
	for i, k := range n.knots {
		if k.position[0] == 0 {
			twins[i], n.knots[i].weights = i, k.weights.mirrored(0.5)
			continue
		}
		k.position[0] = -k.position[0]
		twins[i] = n.add(knot{k.position, k.weights.mirrored(1)})
	}
	for _, f := range n.faces {
		n.faces = append(n.faces, face{[3]int{twins[f.knots[0]], twins[f.knots[2]], twins[f.knots[1]]}, f.paint})
	}
}
