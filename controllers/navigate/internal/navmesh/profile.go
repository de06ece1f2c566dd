package navmesh

import "math"

// Profile is what a character can do. Lengths are in metres.
type Profile struct {
	Width, Height, CrouchHeight, StepHeight float64
	MaxSlope                                float64 // degrees
	JumpHeight, MaxDrop                     float64
	Speed, ClimbSpeed, SwimSpeed            float64 // m/s
	AirAcceleration, Gravity                float64 // m/s²
}

// mm is a height in millimetres. Whole numbers compare alike in every tile.
type mm = int32

const (
	// MaxHeight is how far above and below zero there is ground, in metres.
	MaxHeight = 1e6

	bottomless, open mm = -1.05e9, 1.05e9 // no floor; no ceiling

	// slack makes a footprint wider than the character, so that no way is an exact fit.
	slack = 1.05
	// seam is the mismatch up to which two surfaces are one.
	seam mm = 5
	// bump is the height up to which something steep on a floor is no obstacle.
	bump mm = 15
	// riser is the upward part of a normal, that of 60°, below which a face may be the side of a step.
	riser = 0.5
	// floatDepth is the share of a swimmer's height that is under water.
	floatDepth = 0.72
	// jumpMargin is how far a jump must clear a ledge, in metres.
	jumpMargin = 0.05
	// jumpTrust is the share of a jump's length that is relied on. The rest is for braking.
	jumpTrust = 0.88
	// longestLeap is in cells, and longestLadder bounds the tiles that one link reads.
	longestLeap      = 56
	longestLadder mm = 100_000
)

func toMM(y float64) mm {
	return mm(math.Floor(min(max(y*1000, float64(bottomless)), float64(open)) + 0.5))
}

func metres(y mm) float64 { return float64(y) / 1000 }

// build is a profile in the mesh's units.
type build struct {
	Profile
	cell                 float64 // m: a footprint is three by three cells
	height, crouch, step mm
	jump, drop           mm // jump is the highest, from land or water
	band                 mm // the height of a tile
	walkable             float64
	reach                int // cells that the longest leap spans
}

func newBuild(p Profile) build {
	b := build{Profile: p, cell: p.Width * slack / 3, height: max(toMM(p.Height), 1), step: toMM(p.StepHeight), drop: toMM(p.MaxDrop)}
	if 4*b.cell > 1 && 3*b.cell <= 1 {
		b.cell = 1.0 / 3 // only cells that line up with it find a tunnel of one block
	}
	b.crouch = max(min(toMM(p.CrouchHeight), b.height), 1)
	b.band = max(9*b.height, 4000)
	b.walkable = cosine(min(p.MaxSlope, 85)*math.Pi/180) - 1e-7
	b.jump = min(toMM(b.jumpHeight(true)), longestLadder)
	flight := b.fallTime(p.JumpHeight) + b.fallTime(p.JumpHeight+p.MaxDrop)
	b.reach = int(min(max(b.flown(flight)/b.cell, 8), longestLeap))
	return b
}

// jumpHeight is that of the controllers, which leap higher out of water.
func (b *build) jumpHeight(swimming bool) float64 {
	if swimming && b.JumpHeight > 0 {
		return max(b.JumpHeight, floatDepth*b.Height+b.StepHeight)
	}
	return b.JumpHeight
}

func (b *build) fallTime(depth float64) float64 { return math.Sqrt(2 * max(depth, 0) / b.Gravity) }

// flown returns a level distance that air control surely covers from rest in a time.
func (b *build) flown(seconds float64) float64 {
	// The motor gives v²/a·ln cosh(a·t/v), which both terms stay under.
	v, a := b.Speed, b.AirAcceleration
	if v <= 0 || a <= 0 || seconds <= 0 {
		return 0
	}
	u := a * seconds / v
	return jumpTrust * v * v / a * max(math.Sqrt(1+u*u)-1, u-math.Ln2-0.001)
}

// cosine stands in for math.Cos, whose last bit may depend on the processor, from 0 to π/2.
func cosine(x float64) float64 {
	sum := 1.0
	for n := 20.0; n > 0; n -= 2 {
		sum = 1 - float64(sum*x*x/(n*(n-1)))
	}
	return sum
}
