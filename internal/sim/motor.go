package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Motor drives a joint: in rad/s and N·m, or for a slider in m/s and N. With no Force it is off.
type Motor struct{ Speed, Force float64 }

func (m *Motor) fields(v *fields.Visitor) {
	v.Between(-fields.Fastest, fields.Fastest, &m.Speed)
	v.Between(0, fields.Hardest, &m.Force)
}

// motor returns the joint's present one. The world keeps it, so that snapshots share it.
func (j *Joint) motor() Motor { return j.A.world.motors.Get(j.ID) }

// SetMotor changes the motor of a joint that is in the world.
func (j *Joint) SetMotor(m Motor) {
	if m == j.motor() {
		return
	}
	j.A.world.motors.Set(j.ID, m)
	if j.A.Wake(); j.b() != nil {
		j.b().Wake()
	}
}

// Position returns how far a hinge has turned, in radians, or a slider has slid, in metres.
func (j *Joint) Position() float64 {
	if j.Type == Point {
		return 0
	}
	a, b := endOf(j.A, j.inA).frame, endOf(j.b(), j.inB).frame
	if j.Type == Slider {
		return b.Local(a.Pos).Z
	}
	x, middle := b.Rot.Inverse().Mul(a.Rot).Rotate(geom.Vec{X: 1}), (j.Min+j.Max)/2
	return middle + math.Remainder(math.Atan2(x.Y, x.X)-middle, 2*math.Pi)
}

// pace returns the speed that the motor asks for in this tick, which ends at the stop.
func (j *Joint) pace(m Motor, position, dt float64) float64 {
	if j.Min == j.Max {
		return m.Speed
	}
	return min(max(m.Speed, min(j.Min-position, 0)/dt), max(j.Max-position, 0)/dt)
}

// driving reports whether the motor has somewhere to go. Its body must not sleep then, even if something holds it.
func (j *Joint) driving() bool {
	m := j.motor()
	if m.Force == 0 || m.Speed == 0 {
		return false
	}
	position := j.Position()
	return j.Min == j.Max || m.Speed > 0 && position < j.Max-atStop || m.Speed < 0 && position > j.Min+atStop
}
