package stage

import (
	"math"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Spectator is a free-flying view, for a scene that has no character.
type Spectator struct {
	node       *core.Node
	yaw, pitch float64 // degrees
	speed      float32 // m/s
}

// newSpectator starts far enough away to see the whole scene.
func newSpectator(live *editor.Scene) *Spectator {
	const furthest = 80 // m; any further and the fog hides everything
	bounds := session.Bounds(live)
	low, high := bounds[0], bounds[1]
	distance := float32(min(max(high.Sub(low).Len(), 6), furthest))
	s := &Spectator{node: core.NewNode(), speed: max(6, distance/3)}
	s.Turn(30, -30)
	back, turn := math32.Vector3{Z: distance}, s.node.Quaternion()
	middle := editor.Narrow(low.Add(high).Mul(0.5))
	s.node.SetPositionVec(middle.Add(back.ApplyQuaternion(&turn)))
	return s
}

// Take puts s where another spectator is.
func (s *Spectator) Take(other *Spectator) {
	s.node.SetPositionVec(new(other.node.Position()))
	s.Turn(other.yaw-s.yaw, other.pitch-s.pitch)
}

// Fly follows the input for dt seconds.
func (s *Spectator) Fly(c controllers.Input, dt float64) {
	step := s.speed * float32(dt)
	if c.Sprint {
		step *= 3
	}
	position := s.node.Position()
	s.node.SetPositionVec(position.Add(c.Move.MultiplyScalar(step)))
}

// Turn takes degrees.
func (s *Spectator) Turn(dYaw, dPitch float64) {
	s.yaw, s.pitch = s.yaw+dYaw, min(max(s.pitch+dPitch, -89.9), 89.9)
	var yaw, pitch math32.Quaternion
	yaw.SetFromAxisAngle(&math32.Vector3{Y: 1}, math32.DegToRad(float32(s.yaw)))
	pitch.SetFromAxisAngle(&math32.Vector3{X: 1}, math32.DegToRad(float32(s.pitch)))
	s.node.SetQuaternionQuat(yaw.Multiply(&pitch))
}

// Angles returns degrees.
func (s *Spectator) Angles() (yaw, pitch float64) { return s.yaw, s.pitch }

// Heading returns the level directions of the view.
func (s *Spectator) Heading() (forward, right math32.Vector3) {
	sin, cos := math.Sincos(s.yaw * math.Pi / 180)
	return math32.Vector3{X: float32(-sin), Z: float32(-cos)}, math32.Vector3{X: float32(cos), Z: float32(-sin)}
}

// Distance is 0: there is nobody to stand behind.
func (s *Spectator) Distance() float64 { return 0 }

// SetDistance does nothing.
func (s *Spectator) SetDistance(float64) {}
