package motor

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Only one whose up is +Y strolls, so the same state on its side takes the long way through Run.
func TestAStrollIsAWholeTickOnItsSide(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	vec := func(size float64) geom.Vec {
		return geom.Vec{X: dice.Float64() - 0.5, Y: dice.Float64() - 0.5, Z: dice.Float64() - 0.5}.Scale(2 * size)
	}
	often, rarely := func() bool { return dice.IntN(2) == 0 }, func() bool { return dice.IntN(12) == 0 }
	tipped := func(v geom.Vec) geom.Vec { return geom.Vec{X: v.X, Y: -v.Z, Z: v.Y} }
	tip, strolls := geom.Turn(geom.Vec{X: math.Pi / 2}), 0
	for trial := range 5000 {
		r := NewRules(Settings{
			Mass: 80, MaxSpeed: float64(dice.IntN(8)), Acceleration: 40, Braking: 0.05, AirControl: 0.5, JumpHeight: 1, Jumps: 2,
			SprintFactor: float64(dice.IntN(3)), TurnSpeed: 360 * float64(dice.IntN(3)), SwimSpeed: 3, ClimbSpeed: 3,
		}, 1.0/60)
		upright := State{
			Facing: geom.Turn(geom.Vec{Y: 7 * dice.Float64()}), Input: Input{Move: vec(2), Jump: often(), Sprint: often(), Fly: rarely()},
			Velocity: vec(9), Pending: vec(1), Carrier: vec(2), Up: geom.UnitY(), Normal: geom.UnitY(), Gravity: 10, Height: 1.8, Grip: 1,
			Ground: []Ground{Grounded, Airborne}[dice.IntN(2)], Crouching: rarely(), Loose: rarely(), rising: rarely(), leaping: rarely(),
		}
		if often() {
			upright.Input.Move, upright.Grip = geom.From32(upright.Input.Move.Without(upright.Up).Unit().Narrow()), dice.Float64()
		}
		for _, rare := range []*float64{&upright.JumpWanted, &upright.Ladder, &upright.Submerged, &upright.Slide} {
			if rarely() {
				*rare = dice.Float64()
			}
		}
		lying := upright
		for _, v := range []*geom.Vec{&lying.Input.Move, &lying.Velocity, &lying.Pending, &lying.Carrier, &lying.Up, &lying.Normal} {
			*v = tipped(*v)
		}
		lying.Facing = tip.Mul(upright.Facing)
		if _, ok := new(upright).Stroll(&r); ok {
			strolls++
		}
		got, want := upright.Run(&r), lying.Run(&r)
		if got != want || upright.rising != lying.rising || upright.leaping != lying.leaping ||
			!tipped(upright.Pending).Sub(lying.Pending).Within(1e-12) || !tipped(upright.Heading()).Sub(lying.Heading()).Within(1e-9) {
			t.Fatalf("trial %d: upright it plans %+v and is %+v; on its side %+v and %+v", trial, got, upright, want, lying)
		}
	}
	if strolls < 1000 {
		t.Errorf("only %d trials were strolls", strolls)
	}
}
