package avatar

import (
	"math"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	fullTurn = 2 * math.Pi
	// longestStance is how far a planted foot may pass under the body, in metres.
	longestStance = 0.62
)

// gait is the stepping of standing, walking and running alike, so that the feet
// do not slide as one becomes the next.
type gait struct {
	phase   float32    // 0 to 1; the left foot lands at 0, the right at 0.5
	speed   float32    // m/s over the ground
	heading mgl32.Vec3 // level, of unit length
}

// cadence is in strides, of two steps, a second.
func (g *gait) cadence() float32 { return 0.62 + 0.7*math32.Sqrt(g.speed) }

func (g *gait) advance(velocity mgl32.Vec3, dt float32) {
	velocity[1] = 0
	if g.speed = velocity.Len(); g.speed > 1e-3 {
		g.heading = velocity.Mul(1 / g.speed)
	}
	g.phase = fraction(g.phase + g.cadence()*dt)
}

// stepping rises from 0 when standing to 1 at a slow walk.
func (g *gait) stepping() float32 { return ease(0.02, 0.7, g.speed) }

// running rises from 0 at a walk to 1 at a run.
func (g *gait) running() float32 { return ease(1.6, 3.8, g.speed) }

// duty is the share of a stride that each foot spends on the ground.
func (g *gait) duty() float32 { return min(0.6, longestStance*g.cadence()/max(g.speed, 1e-3)) }

// step returns a foot's ankle and pitch on level ground. While it is planted it
// moves backward at exactly the gait's speed. lift scales how high it swings.
func (g *gait) step(side int, lift float32) (ankle mgl32.Vec3, pitch float32) {
	phase, duty, stride := fraction(g.phase+0.5*float32(side)), g.duty(), g.speed/g.cadence()
	run, stance := g.running(), duty*stride
	landing, leaving := -0.3*(1-0.6*run)*g.stepping(), (0.5+0.3*run)*g.stepping()
	var along, height float32
	if phase < duty {
		t := phase / duty
		along = stance * (0.5 - t)
		pitch = landing*(1-ease(0, 0.25, t)) + leaving*ease(0.5, 1, t)
	} else {
		t := (phase - duty) / (1 - duty)
		// It leaves and lands still moving backward, so that it does not scuff.
		carryOn := min(stride-stance, 1.5) * t * (1 - t) * (1 - 2*t)
		along = stance*(ease(0, 1, t)-0.5) - carryOn
		height = lift * g.stepping() * (0.07 + 0.2*run) * math32.Sin(math.Pi*t) * (1 + run*(0.6-1.2*t))
		pitch = mix(leaving, landing, ease(0.2, 1, t)) + 0.6*run*lift*math32.Sin(math.Pi*t)*(1-t)
	}
	sole := g.heading.Mul(along - 0.07*run).Add(mgl32.Vec3{outward(side) * (legX + 0.02 - 0.04*g.stepping()), height, 0})
	return sole.Add(rolled(pitch)), pitch
}

// rolled returns the ankle of a foot that is pitched about its toe or heel.
func rolled(pitch float32) mgl32.Vec3 {
	pivot := mgl32.Vec3{0, 0, toeZ}
	if pitch < 0 {
		pivot[2] = heelZ
	}
	return pivot.Add(mgl32.Rotate3DX(pitch).Mul3x1(mgl32.Vec3{0, ankleY, 0}.Sub(pivot)))
}

func fraction(x float32) float32 { return x - math32.Floor(x) }

func mix(a, b, t float32) float32 { return a + (b-a)*t }

// ease rises smoothly from 0 at low to 1 at high.
func ease(low, high, x float32) float32 {
	t := mgl32.Clamp((x-low)/(high-low), 0, 1)
	return t * t * (3 - 2*t)
}

// approach is the share of a gap that closes in dt, at a rate in 1/s.
func approach(rate, dt float32) float32 { return 1 - float32(math.Exp(float64(-rate*dt))) }

// wave swings between -1 and 1, once for each whole cycle.
func wave(cycles float32) float32 { return math32.Sin(fullTurn * cycles) }
