package navmesh

import (
	"math"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

var person = Profile{
	Width: 0.6, Height: 1.8, CrouchHeight: 1.2, StepHeight: 0.4, MaxSlope: 50, JumpHeight: 1.2, MaxDrop: 3,
	Speed: 5, ClimbSpeed: 2, SwimSpeed: 2, AirAcceleration: 20, Gravity: 9.81,
}

func plain() *Mesh {
	floor := geom.Piece{Bounds: geom.Box{Min: geom.Vec{X: -1e4, Y: -1, Z: -1e4}, Max: geom.Vec{X: 1e4, Z: 1e4}}}
	return New(person, func(region geom.Box, add func(*geom.Piece, Surface)) {
		if floor.Bounds.Touches(&region) {
			add(&floor, Surface{Cost: 1, Grip: 1})
		}
	})
}

func (m *Mesh) cross(t *testing.T, x float64) {
	t.Helper()
	if _, _, err := m.Find(nil, Query{From: geom.Vec{X: x, Z: 3}, To: geom.Vec{X: x + 60, Z: 3}, Depth: 1, Tiles: 100}); err != nil {
		t.Fatal(err)
	}
}

func TestAnEditRenewsOnlyTheTileThatHoldsIt(t *testing.T) {
	m := plain()
	m.cross(t, 0)
	before := m.Built
	m.Invalidate(geom.Around(geom.Vec{X: 30, Z: 3}, geom.Splat(0.5))) // tiles are 6.72 m across
	m.Invalidate(geom.Around(geom.Vec{X: 10, Y: 60, Z: 3}, geom.Splat(0.5)))
	if m.cross(t, 0); m.Built != before+1 {
		t.Errorf("%d of %d tiles were built again", m.Built-before, before)
	}
}

func TestTilesLeftBehindAreDropped(t *testing.T) {
	m := plain()
	for x := 0.0; x < 1200; x += 60 {
		m.cross(t, x)
		m.Trim(50)
	}
	if m.count > 100 || m.Built < 500 {
		t.Errorf("it holds %d of the %d tiles that it built", m.count, m.Built)
	}
}

func TestTheFlightReliedOnIsShorterThanTheMotors(t *testing.T) {
	b := newBuild(person)
	for seconds := 0.05; seconds < 3; seconds += 0.05 {
		exact := 25.0 / 20 * math.Log(math.Cosh(20*seconds/5))
		if share := b.flown(seconds) / exact; share > jumpTrust || share < 0.8 {
			t.Errorf("in %.2f s it relies on %.3f of the motor's distance", seconds, share)
		}
	}
	for x := 0.0; x < math.Pi/2; x += 0.1 {
		if math.Abs(cosine(x)-math.Cos(x)) > 1e-14 {
			t.Errorf("the cosine of %v is %v", x, cosine(x))
		}
	}
}
