package avatar

import (
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

// action is an animation. Idling, walking and running are one, by speed.
type action uint8

const (
	stand action = iota
	crouch
	jump
	fall
	climb
	swim
	fly
	hang
	mantle
	actionCount
)

// cue is what the character does in one frame, in the figure's space.
type cue struct {
	action   action
	velocity mgl32.Vec3 // m/s, relative to its ground
	turning  float32    // radians a second, to the left
}

// motion is the memory of the animations: their weights and their clocks.
type motion struct {
	cue
	weights  [actionCount]float32 // add up to 1
	aims     [actionCount]float32 // what the weights are heading for
	gait     gait
	clock    float32 // seconds, within the period that all the idle cycles share
	rung     float32 // cycles of climbing
	stroke   float32 // cycles of swimming
	ledge    float32 // metres from the feet up to a ledge that it hangs from
	leadSide int     // the leg that is raised in a jump
	bank     float32 // radians of lean into a turn
	landing  float32 // 0 to 1: the last landing's force, fading
	impact   float32 // the knees' bend that follows it
}

func newMotion(first action, offset float32) motion {
	m := motion{cue: cue{action: first}, clock: offset, gait: gait{phase: fraction(offset), heading: mgl32.Vec3{0, 0, 1}}}
	m.weights[first], m.aims[first] = 1, 1
	return m
}

func (m *motion) advance(now cue, dt float32) {
	if now.action == jump && m.action != jump {
		m.leadSide = int(2 * fraction(m.gait.phase+0.5)) // the foot that is not planted
	}
	if now.action == stand && m.action == fall {
		m.landing = ease(1, 9, -m.velocity[1])
	}
	m.cue = now
	m.fade(dt)
	m.gait.advance(now.velocity, dt)
	const commonPeriod = 32 // seconds
	m.clock = commonPeriod * fraction((m.clock+dt)/commonPeriod)
	const fastestClimb = 2.6 // cycles a second; faster is a blur
	m.rung = fraction(m.rung + dt*mgl32.Clamp((now.velocity[1]+now.velocity[0])/rungSpacing, -fastestClimb, fastestClimb))
	m.stroke = fraction(m.stroke + dt*(0.55+0.15*min(now.velocity.Len(), 4)))
	m.bank = mix(m.bank, mgl32.Clamp(-0.012*now.turning*m.gait.speed, -0.22, 0.22), approach(9, dt))
	m.impact = mix(m.impact, m.landing, approach(35, dt))
	m.landing *= 1 - approach(8, dt)
}

// fade moves the weights toward the present action.
func (m *motion) fade(dt float32) {
	rate := float32(16)
	switch {
	case m.action == fall, m.action == swim, m.action == fly, m.weights[swim] > 0.05:
		rate = 7 // nothing hurries in the air or in water
	case m.action == crouch:
		rate = 24 // the head is under a ceiling at once
	}
	// Two stages, so that a limb sets off as gently as it arrives.
	share, others := approach(1.8*rate, dt), float32(0)
	for i := range m.weights {
		if action(i) == m.action {
			m.aims[i] = mix(m.aims[i], 1, share)
			continue
		}
		m.aims[i] *= 1 - share
		if m.weights[i] = mix(m.weights[i], m.aims[i], share); m.weights[i]+m.aims[i] < 1e-3 {
			m.weights[i], m.aims[i] = 0, 0
		}
		others += m.weights[i]
	}
	m.weights[m.action] = 1 - others
}

// planted is how far the feet belong on the ground, from 0 to 1.
func (m *motion) planted() float32 { return m.weights[stand] + m.weights[crouch] }

// pose blends the actions, on ground that is level.
func (m *motion) pose() (sum pose) {
	poses := [actionCount]func(*motion) pose{
		stand: (*motion).onFoot, crouch: (*motion).crouching, jump: (*motion).jumping, fall: (*motion).falling,
		climb: (*motion).climbing, swim: (*motion).swimming, fly: (*motion).flying,
		hang: (*motion).hanging, mantle: (*motion).mantling,
	}
	for i, weight := range m.weights {
		if weight > 0 {
			p := poses[i](m)
			sum.add(&p, weight)
		}
	}
	return sum
}

// ground is the lie of the land under the figure, in its space.
type ground struct {
	slope mgl32.Vec3 // rise for each metre along X and Z
	bumps [2]float32 // metres above that plane under each foot
}

// standOn puts the feet on the ground, and lowers the hips until both reach it.
func (p *pose) standOn(g ground, planted float32) {
	var sink float32
	for side := range p.ankles {
		ankle := &p.ankles[side]
		ankle[1] += planted * (g.slope.Dot(*ankle) + g.bumps[side])
		p.toes[side] -= planted * math32.Atan(g.slope[2])
		leg := p.hip(side).Sub(*ankle)
		const mostSink = 0.3 // a foot trailing far behind is in the air anyway
		upright := math32.Sqrt(max(legReach*legReach-leg[0]*leg[0]-leg[2]*leg[2], 0))
		sink = max(sink, min(leg[1]-upright, mostSink))
	}
	p.hips[1] -= planted * sink
	const tightestFold = 0.2 // metres from an ankle up to the hips
	for side := range p.ankles {
		ankle := &p.ankles[side]
		ankle[1] = mix(ankle[1], min(ankle[1], p.hips[1]-tightestFold), planted)
	}
}
