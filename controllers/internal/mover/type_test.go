package mover

import (
	"math"
	"testing"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

type undrawn struct{ Mover }

func (*undrawn) Draw(sim.Frame) {}

// Go's copy of the velocity is only read. Spoiling it must change nothing.
func TestBulletOwnsTheCapsulesVelocity(t *testing.T) {
	w, err := sim.NewWorld(geom.Vec{}, 1.0/60, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	m := new(undrawn)
	m.Init(w, m, new(Capsule), &Rules{Rules: motor.NewRules(motor.Settings{Height: 1.8, Width: 0.6, Mass: 80, MaxSlope: 50, MaxSpeed: 5}, w.Dt)})
	m.FaceAs(geom.NoTurn())
	m.Teleport(geom.Vec{})
	if err := w.Add(&m.Actor); err != nil {
		t.Fatal(err)
	}
	for tick := range 60 {
		if m.Push(geom.Vec{X: 4}); tick > 0 {
			m.Velocity = geom.Vec{Z: 7}
		}
		if err := w.Step(); err != nil {
			t.Fatal(err)
		}
	}
	// 240 N·s on 80 kg, in 60 even steps.
	if v, at := m.Velocity, m.Feet(); v.Sub(geom.Vec{X: 3}).Len() > 1e-4 || math.Abs(at.X-1.525) > 1e-4 || at.Z != 0 {
		t.Errorf("it is at %v with the velocity %v, want x = 1.525 and 3 m/s along X", at, v)
	}
}
