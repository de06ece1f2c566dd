package sim

import (
	"errors"
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Joint ties a dynamic body to another collider, or to the world.
type Joint struct {
	Membership
	A *Body
	// To does not collide with A. It is nil for the world.
	To                 *Collider
	Hinge              bool
	MinAngle, MaxAngle float64 // rad

	inA, inB geom.Pose
	left     geom.Pose // A's, when the joint left the world
	native   bindings.Joint
}

// b returns the moving body at the far end, if there is one.
func (j *Joint) b() *Body {
	if j.To == nil {
		return nil
	}
	return j.To.Body
}

// Anchor fixes the joint to its bodies as they stand. A hinge turns about the frame's Z.
func (j *Joint) Anchor(frame geom.Pose) {
	seenFrom := func(b *Body) geom.Pose {
		if b == nil {
			return frame
		}
		return b.massFrame().Inverse().Mul(frame)
	}
	j.inA, j.inB = seenFrom(j.A), seenFrom(j.b())
}

// Returning returns a copy of a joint that has left the world. If its far end
// is fixed, that end has moved as its body has since.
func (j *Joint) Returning() *Joint {
	moved := *j
	if j.b() == nil && j.A.Pose != j.left {
		moved.inB, moved.left = j.A.Pose.Mul(j.left.Inverse()).Mul(j.inB), j.A.Pose
	}
	return &moved
}

func (j *Joint) enter(w *World) (err error) {
	if !j.A.Present || j.b() != nil && !j.b().Present {
		return errors.New("a body of the joint is not in the world")
	}
	settings := bindings.JointSettings{A: j.A.native, InA: nativePose(j.inA), InB: nativePose(j.inB), Hinge: j.Hinge, MinAngle: j.MinAngle, MaxAngle: j.MaxAngle}
	if b := j.b(); b != nil {
		settings.B = b.native
	}
	if j.native, err = w.Native.NewJoint(settings); err != nil {
		return err
	}
	for _, b := range [...]*Body{j.A, j.b()} {
		if b != nil {
			b.joints = append(b.joints, j)
			slices.SortFunc(b.joints, func(x, y *Joint) int { return int(x.ID) - int(y.ID) })
			b.Wake()
		}
	}
	return nil
}

func (j *Joint) leave(w *World) {
	j.left = j.A.Pose
	_ = w.Native.FreeJoint(j.native) // fails only once the world is closed
	for _, b := range [...]*Body{j.A, j.b()} {
		if b != nil {
			b.joints = slices.DeleteFunc(b.joints, func(other *Joint) bool { return other == j })
			b.Wake()
		}
	}
}

// joinedTo reports whether a joint ties b to a collider, so that they pass through each other.
func (b *Body) joinedTo(c *Collider) bool {
	for _, j := range b.joints {
		if j.To != nil && j.To.Owner == c.Owner || c.Body != nil && (j.A == c.Body || j.b() == c.Body) {
			return true
		}
	}
	return false
}

// Jointed reports whether any joint holds the body.
func (b *Body) Jointed() bool { return len(b.joints) > 0 }
