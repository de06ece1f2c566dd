package avatar

import (
	"github.com/go-gl/mathgl/mgl32"
)

// crouchedHeight is the top of the head in the crouching pose, in metres.
const crouchedHeight = 1.22

// onFoot is idling, walking and running, and whatever lies between.
func (m *motion) onFoot() (p pose) {
	g := &m.gait
	step, run := g.stepping(), g.running()
	rest := 1 - step
	breath, sway := wave(m.clock/3.2), wave(m.clock/8)
	leftAhead := wave(g.phase + 0.25 + 0.1*run)
	// A walker vaults over the planted leg; a runner sinks onto it.
	midStance := wave(2*(g.phase-g.duty()/2) + 0.25)
	lean := 0.05*step + run*(0.1+0.025*min(g.speed, 9))

	p.hips = mgl32.Vec3{0.012 * (rest*sway + step*(1-run)*wave(g.phase)), hipY - 0.005, 0}
	p.hips[1] += 0.003*rest*breath + step*mix(0.012*midStance-0.01, -0.035*midStance-0.04, run) - 0.2*m.impact
	p.pelvis = angles{0.5*lean + 0.3*m.impact, -0.14 * step * leftAhead, m.bank}
	p.chest = angles{0.5*lean - 0.015*rest*breath + 0.25*m.impact, (0.24 + 0.16*run) * step * leftAhead, 0.02 * rest * sway}
	glance := 0.35 * rest * wave(m.clock/16) * ease(0.2, 0.9, wave(m.clock/32))
	p.head = angles{-0.75*lean - 0.3*m.impact, glance - p.pelvis[1] - p.chest[1], -0.5 * m.bank}
	for side := range p.arms {
		ahead := -outward(side) * leftAhead * step
		p.arms[side] = arm{
			swing:  mix(0.45, 0.85, run)*ahead - 0.1*run - 0.04,
			spread: 0.13 + 0.012*rest*breath + 0.06*run + 0.4*m.impact,
			bend:   0.22 + 1.2*run + 0.2*(ahead+step) + 0.5*m.impact,
		}
		p.ankles[side], p.toes[side] = g.step(side, 1)
	}
	return p
}

func (m *motion) crouching() (p pose) {
	g := &m.gait
	leftAhead := wave(g.phase+0.25) * g.stepping()
	p.hips = mgl32.Vec3{0, 0.385 + 0.004*wave(m.clock/3.2) + 0.085*g.stepping(), -0.17}
	bow := 0.24 * g.stepping()
	p.pelvis = angles{0.55 + bow, -0.12 * leftAhead, 0}
	p.chest = angles{0.38, 0.2 * leftAhead, 0}
	p.head = angles{-0.74 - 0.4*bow, -0.08 * leftAhead, 0}
	for side := range p.arms {
		p.arms[side] = arm{swing: 0.55 - 0.4*outward(side)*leftAhead, spread: 0.42, bend: 1.45}
		p.ankles[side], p.toes[side] = g.step(side, 0.35)
		p.ankles[side][0] += outward(side) * 0.04
		p.ankles[side][2] -= 0.1 * g.stepping()
	}
	return p
}

// jumping drives one knee and the other arm upward.
func (m *motion) jumping() (p pose) {
	lead, trail := m.leadSide, 1-m.leadSide
	stretch := 0.12 * m.gait.running()
	p.hips = mgl32.Vec3{0, hipY, 0}
	p.pelvis = angles{0.04 + stretch, -0.12 * outward(lead), 0}
	p.chest = angles{-0.08, 0.3 * outward(lead), 0}
	p.head = angles{-0.12, -0.18 * outward(lead), 0}
	p.arms[lead], p.arms[trail] = arm{-0.7, 0.35, 0.6}, arm{1.7, 0.3, 1.1}
	p.ankles[lead], p.toes[lead] = mgl32.Vec3{outward(lead) * legX, 0.42, 0.14 + stretch}, 0.35
	p.ankles[trail], p.toes[trail] = mgl32.Vec3{outward(trail) * legX, 0.13 + stretch, -0.17 - 2*stretch}, 0.9
	return p
}

// falling reaches for the ground with one foot and balances with bent arms, one
// ahead and one behind. As the fall gets fast they go up and flail.
func (m *motion) falling() (p pose) {
	alarm := ease(4, 12, -m.velocity[1])
	p.hips = mgl32.Vec3{0, hipY, 0}
	p.pelvis, p.chest, p.head = angles{0.1}, angles{0.1}, angles{0.14}
	for side := range p.arms {
		flail := outward(side) * wave(2*m.clock) * (0.25 + 0.75*alarm)
		ahead := outward(side) // not by leadSide, which a jump in the air changes at once
		p.arms[side] = arm{swing: mix(0.3-0.55*ahead, 2.1, alarm) + 0.35*flail, spread: 0.6 + 0.1*ahead + 0.08*flail, bend: mix(1.25, 0.8, alarm)}
		p.ankles[side] = mgl32.Vec3{outward(side) * 0.15, 0.26 + 0.11*ahead*(1-alarm) + 0.06*flail, 0.13*ahead*(1-alarm) + 0.16*flail}
		p.toes[side] = 0.35
	}
	return p
}

// rungSpacing is how far a hand or a foot climbs at a time, in metres.
const rungSpacing = 0.8

// climbing pulls down with one hand and the other foot, as fast as it rises.
func (m *motion) climbing() (p pose) {
	leftUp := wave(m.rung)
	p.hips = mgl32.Vec3{0.025 * leftUp, hipY, -0.08}
	p.pelvis, p.chest, p.head = angles{0.06, 0, 0.07 * leftUp}, angles{0.02, 0, -0.02 * leftUp}, angles{-0.35, 0, -0.04 * leftUp}
	for side := range p.arms {
		up := outward(side) * leftUp
		p.arms[side] = arm{swing: 1.65 + 0.8*up, spread: 0.12, bend: 1.05 - 0.6*up}
		swinging := max(-outward(side)*wave(m.rung+0.25), 0)
		p.ankles[side] = mgl32.Vec3{outward(side) * 0.14, 0.31 - rungSpacing/4*up, 0.1 - 0.09*swinging}
		p.toes[side] = 0.1 + 0.3*swinging
	}
	return p
}

// hanging holds the ledge with both hands, which take turns as it edges along.
func (m *motion) hanging() (p pose) {
	leftUp := wave(m.rung) * ease(0.1, 1, m.gait.speed)
	high := ease(neckY-0.3, neckY+0.45, m.ledge) // from a ledge at the chest to one at arm's length
	p.hips = mgl32.Vec3{0.03 * leftUp, hipY, 0.04}
	p.pelvis, p.chest, p.head = angles{0.03, 0, 0.08 * leftUp}, angles{0.02}, angles{-0.45 * high}
	for side := range p.arms {
		up := outward(side) * leftUp
		p.arms[side] = arm{swing: mix(0.4, 2.65, high), spread: mix(0.5, 0.2, high) + 0.15*up, bend: mix(1.3, 0.15, high)}
		p.ankles[side] = mgl32.Vec3{outward(side) * 0.13, 0.2 + 0.07*outward(side) + 0.05*up, 0.12 + 0.01*wave(m.clock/3.2)}
		p.toes[side] = 0.5
	}
	return p
}

// mantling leans over the ledge, presses down on it with both hands, and brings a knee up.
func (m *motion) mantling() (p pose) {
	p.hips = mgl32.Vec3{0, hipY - 0.12, -0.02}
	p.pelvis, p.chest, p.head = angles{0.4}, angles{0.3}, angles{-0.5}
	for side := range p.arms {
		p.arms[side] = arm{swing: 0.85, spread: 0.3, bend: 0.45}
		p.ankles[side] = mgl32.Vec3{outward(side) * 0.16, 0.25 + 0.15*outward(side), 0.02 + 0.12*outward(side)}
		p.toes[side] = 0.4
	}
	return p
}

// swimming treads water, and lies into a breaststroke as it moves. The head
// stays where a floating character's is.
func (m *motion) swimming() (p pose) {
	along := ease(0.2, 1.6, m.gait.speed)
	dive := ease(0.3, 2, -m.velocity[1])
	pitch := 0.15 + 1.0*along + dive*(1.5-0.8*along)
	body := mgl32.Rotate3DX(pitch)
	neck := mgl32.Vec3{0, neckY - 0.45*dive + 0.05*along + 0.015*wave(m.stroke), 0.2 * along}
	p.hips = neck.Sub(body.Col(1).Mul(neckY - hipY))
	p.pelvis, p.chest, p.head = angles{pitch}, angles{-0.12 * along}, angles{-0.1 - 0.65*along}
	reach, sweep := wave(m.stroke+0.25), wave(m.stroke)
	strokes := max(along, dive)
	for side := range p.arms {
		p.arms[side] = arm{
			swing:  mix(0.6+0.45*reach, 1.85+0.95*reach, strokes),
			spread: mix(0.95+0.15*sweep, 0.5+0.45*sweep, strokes),
			bend:   mix(0.6-0.25*sweep, 0.75-0.65*wave(m.stroke+0.15), strokes),
		}
		kick, knee := outward(side)*wave(2*m.stroke), outward(side)*wave(2*m.stroke+0.25)
		leg := mgl32.Vec3{outward(side) * 0.13, mix(-0.54+0.08*knee, -0.635+0.02*knee, strokes), 0.15*kick - 0.04}
		p.ankles[side], p.toes[side] = p.hips.Add(body.Mul3x1(leg)), pitch+0.5+0.5*strokes
	}
	return p
}

// flying hovers, and leans the way it goes.
func (m *motion) flying() (p pose) {
	lean, bob := 0.6*ease(0, 8, m.gait.speed), wave(m.clock/2)
	p.hips = mgl32.Vec3{0, hipY + 0.02*bob, 0}
	p.pelvis, p.head = angles{lean, 0, m.bank}, angles{-0.8 * lean}
	for side := range p.arms {
		p.arms[side] = arm{swing: -0.1 - 0.6*lean, spread: 0.55 - 0.06*bob, bend: 0.35}
		leg := mgl32.Vec3{outward(side) * 0.1, -0.59 + 0.06*outward(side), -0.1}
		p.ankles[side], p.toes[side] = p.hips.Add(mgl32.Rotate3DX(lean).Mul3x1(leg)), 0.8+lean
	}
	return p
}
