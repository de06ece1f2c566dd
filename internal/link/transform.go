package link

import (
	"errors"
	"fmt"
	"math"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// transform is a node's, relative to its parent.
type transform struct {
	geom.Pose
	scale geom.Vec
}

// Affine is a node's place in the world. g3n's own world matrices are float32, and stale until drawn.
type Affine struct {
	// Pose leaves out all scaling but that of the position.
	geom.Pose
	// X, Y and Z are where the node's axes end up, scaled.
	X, Y, Z geom.Vec
	// mirror has -1 for each axis that the scales down to here reverse, and 1 for the others.
	mirror geom.Vec
}

// Identity returns the transform that changes nothing.
func Identity() Affine {
	return Affine{geom.At(geom.Vec{}), geom.Vec{X: 1}, geom.Vec{Y: 1}, geom.Vec{Z: 1}, geom.Splat(1)}
}

// Linear applies all but the translation.
func (a *Affine) Linear(v geom.Vec) geom.Vec { return a.X.Scale(v.X).Step(a.Y, v.Y).Step(a.Z, v.Z) }

// Point takes a local point to the world.
func (a *Affine) Point(v geom.Vec) geom.Vec { return a.Linear(v).Add(a.Pos) }

// Volume returns the factor on volumes, which is negative for a mirror image.
func (a *Affine) Volume() float64 { return a.X.Dot(a.Y.Cross(a.Z)) }

func (a *Affine) local(point geom.Vec) geom.Vec {
	d := point.Sub(a.Pos)
	return geom.Vec{X: d.Dot(a.Y.Cross(a.Z)), Y: d.Dot(a.Z.Cross(a.X)), Z: d.Dot(a.X.Cross(a.Y))}.Scale(1 / a.Volume())
}

// Stretch returns what is left without the pose: scale, and any shear.
func (a *Affine) Stretch() Affine {
	back := a.Rot.Inverse()
	return Affine{geom.At(geom.Vec{}), back.Rotate(a.X), back.Rotate(a.Y), back.Rotate(a.Z), a.mirror}
}

// mirrored returns a child's rotation as the world sees it through a's mirrors, or the reverse.
func (a *Affine) mirrored(q geom.Quat) geom.Quat {
	m := a.mirror
	return geom.Quat{X: q.X * m.Y * m.Z, Y: q.Y * m.Z * m.X, Z: q.Z * m.X * m.Y, W: q.W}
}

// place takes a child's pose to the world.
func (a *Affine) place(p geom.Pose) geom.Pose {
	return geom.Pose{Pos: a.Point(p.Pos), Rot: a.Rot.Mul(a.mirrored(p.Rot))}
}

func (a *Affine) times(t transform) Affine {
	axis := func(v geom.Vec) geom.Vec { return a.Linear(t.Rot.Rotate(v)) }
	return Affine{
		a.place(t.Pose),
		axis(geom.Vec{X: t.scale.X}), axis(geom.Vec{Y: t.scale.Y}), axis(geom.Vec{Z: t.scale.Z}),
		a.mirror.Mul(geom.Vec{X: math.Copysign(1, t.scale.X), Y: math.Copysign(1, t.scale.Y), Z: math.Copysign(1, t.scale.Z)}),
	}
}

// Child returns the transform of a node whose parent's is a.
func (a *Affine) Child(node *core.Node) Affine { return a.times(transformOf(node)) }

func transformOf(node *core.Node) transform {
	q := node.Quaternion()
	rotation := geom.Quat{X: float64(q.X), Y: float64(q.Y), Z: float64(q.Z), W: float64(q.W)}.Unit()
	return transform{geom.Pose{Pos: geom.Widen(node.Position()), Rot: rotation}, geom.Widen(node.Scale())}
}

func narrow(q geom.Quat) math32.Quaternion {
	return math32.Quaternion{X: float32(q.X), Y: float32(q.Y), Z: float32(q.Z), W: float32(q.W)}
}

// Place sets a node's local transform, and keeps the digits that its float32 fields drop.
func Place(world Holder, inode core.INode, position mgl64.Vec3, rotation mgl64.Quat, scale mgl64.Vec3) {
	t := transform{geom.Pose{Pos: geom.FromArray(position), Rot: geom.Quat{X: rotation.V[0], Y: rotation.V[1], Z: rotation.V[2], W: rotation.W}}, geom.FromArray(scale)}
	node := inode.GetNode()
	node.SetPositionVec(new(t.Pos.Narrow()))
	node.SetQuaternionQuat(new(narrow(t.Rot)))
	node.SetScaleVec(new(t.scale.Narrow()))
	if transformOf(node) != t {
		Of(world).exact[node] = t
	}
}

// AffineOf returns a node's place in the world.
func (s *Stage) AffineOf(node *core.Node) Affine {
	if node == nil {
		scene := Identity()
		scene.Pos = s.Origin
		return scene
	}
	above := s.AffineOf(parentOf(node))
	return above.times(s.transformOf(node))
}

// transformOf returns a node's, with the digits that Place has kept if they still apply.
func (s *Stage) transformOf(node *core.Node) transform {
	t, known := s.exact[node]
	if !known || !t.describes(node) {
		return transformOf(node)
	}
	return t
}

func (t *transform) describes(node *core.Node) bool {
	return t.Pos.Narrow() == node.Position() && narrow(t.Rot) == node.Quaternion() && t.scale.Narrow() == node.Scale()
}

func parentOf(node *core.Node) *core.Node {
	if parent := node.Parent(); parent != nil {
		return parent.GetNode()
	}
	return nil
}

// Check reports a transform that cannot be simulated.
func (a *Affine) Check() error {
	if !a.Pos.Within(geom.MaxCoordinate) {
		return fmt.Errorf("its position %v must be within ±%g m", a.Pos, geom.MaxCoordinate)
	}
	if !a.X.Add(a.Y.Abs()).Add(a.Z.Abs()).Within(1e12) || a.Volume() == 0 {
		return errors.New("its rotation and scale, and those of its parents, must be finite and not zero")
	}
	return nil
}
