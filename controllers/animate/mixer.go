package animate

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/plugin/view/model"
)

const fadeRate = 14 // 1/s: a change of clip is nine tenths done in 0.16 s

// mixer has a layer for each state, and fades between them.
type mixer struct {
	clips  [stateCount]int // each state's own, or noClip
	layers [stateCount]model.Layer
	state  State
	// crouchSteps is whether the crouching clip walks, and so has to stop with the character.
	crouchSteps bool
}

func newMixer(names []string, chosen map[State]string) mixer {
	m := mixer{clips: chooseClips(names, chosen)}
	for state := range State(stateCount) {
		clip := m.clips[state]
		for _, other := range slices.Concat(standIns[state], []State{Idle, Walk, Run}) {
			if clip == noClip {
				clip = m.clips[other]
			}
		}
		// A jump and a mantle are played once, also where they stand in for another state.
		once := clip == m.clips[Jump] && slices.Contains([]State{Jump, Fall, Mantle}, state) || state == Mantle && clip == m.clips[Mantle]
		m.layers[state] = model.Layer{Clip: clip, Loop: !once}
	}
	if clip := m.clips[Crouch]; clip != noClip {
		m.crouchSteps = mentions(words(names[clip]), "walk", "sneak", "crawl", "fwd", "forward") >= 0
	}
	m.layers[Idle].Weight = 1
	return m
}

// advance takes speeds in m/s as they would be for a character of 1.8 m.
func (m *mixer) advance(state State, speed, climb, dt float64) {
	if state == Crouch && m.clips[Crouch] == noClip {
		if state = Idle; speed > 0.2 {
			state = Walk
		}
	}
	if state != m.state {
		m.enter(state)
	}
	keep, others := math.Exp(-fadeRate*dt), 0.0
	for i := range m.layers {
		layer := &m.layers[i]
		if layer.Weight *= keep; layer.Weight < 1e-3 || State(i) == state {
			layer.Weight = 0
		}
		others += layer.Weight
		layer.Time += dt * m.rate(State(i), speed, climb)
	}
	m.layers[state].Weight = 1 - others
}

func (m *mixer) enter(state State) {
	from, to := &m.layers[m.state], &m.layers[state]
	if to.Clip == from.Clip && state != Jump && state != Idle {
		to.Time = from.Time
	} else if to.Weight == 0 || state == Jump || state == Mantle {
		to.Time = 0
	}
	m.state = state
}

// rate is how fast a state's clip plays. A file does not say what speed a clip
// was made for, so those of an ordinary walk, run and climb are assumed.
func (m *mixer) rate(state State, speed, climb float64) float64 {
	const walk, run, ladder, fastest = 1.6, 5, 1.5, 2
	switch state {
	case Idle, Jump, Fall:
		if clip := m.layers[state].Clip; m.clips[state] == noClip && (clip == m.clips[Walk] || clip == m.clips[Run]) {
			return 0 // one frame of a walk is a better stand-in than outstretched arms
		}
	case Walk, Run:
		if m.layers[state].Clip == m.clips[Run] {
			return min(speed/run, fastest)
		}
		return min(speed/walk, fastest)
	case Climb:
		return min(max(climb/ladder, -fastest), fastest)
	case Hang:
		if m.clips[Hang] == noClip {
			return 0
		}
	case Crouch:
		if m.crouchSteps {
			return min(speed/walk, fastest)
		}
	}
	return 1
}
