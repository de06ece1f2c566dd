package animate

import (
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

// The ways that a character can go, as it sees them.
const (
	ahead = iota
	back
	left
	right
	sideCount
)

const (
	maxTwist = 70 * math.Pi / 180 // between hips and chest
	// A figure starts to back past the one angle from ahead and stops within the
	// other, so that going straight sideways does not flicker between the two.
	startBacking, stopBacking = 110 * math.Pi / 180, 100 * math.Pi / 180
)

// strafe shares each gait among its clips for the four ways. A gait with no clip
// for backing plays its own backward. One with none for a side turns the legs.
type strafe struct {
	source  *mesh.Model
	clips   [stateCount][sideCount]int // or noClip
	steps   [stateCount]bool           // whether the state's clip is a gait
	shares  [sideCount]float64
	twist   float64 // of the legs to the left, in radians
	backing bool
}

func isGait(state State) bool { return state == Walk || state == Run || state == Crouch }

func newStrafe(source *mesh.Model, m *mixer, chosen map[State]Directions) strafe {
	s := strafe{source: source, shares: [sideCount]float64{ahead: 1}}
	names := source.ClipNames()
	for _, state := range []State{Walk, Run, Crouch} {
		clip := m.layers[state].Clip
		s.steps[state] = clip != noClip && (state != Crouch || m.crouchSteps)
		s.clips[state][ahead] = clip
		for side := back; side < sideCount; side++ {
			if name := chosen[state].names()[side]; name != "" {
				s.clips[state][side] = exactly(name, names)
			} else {
				s.clips[state][side] = guessSide(state, side, names)
			}
		}
	}
	for _, pair := range [][2]State{{Walk, Run}, {Run, Walk}} {
		if state, other := pair[0], pair[1]; m.clips[state] == noClip {
			for side, clip := range s.clips[state] {
				if clip == noClip {
					s.clips[state][side] = s.clips[other][side]
				}
			}
		}
	}
	return s
}

// guessSide returns the plainest clip whose name says a gait and that side alone.
// One that says only "strafe" will do for walking and running.
func guessSide(state State, side int, names []string) int {
	sides := [sideCount][]string{{"forward", "fwd", "turn"}, {"back", "bwd"}, {"left"}, {"right"}}
	best, least := noClip, 0
	for i, name := range names {
		said := words(name)
		doubt, ok := doubtOf(state, said)
		if !ok && state != Crouch && mentions(said, "straf") >= 0 && mentions(said, slices.Concat(keywords[Walk:]...)...) < 0 {
			doubt, ok = 100+len(said), true
		}
		for other, prefixes := range sides {
			ok = ok && (mentions(said, prefixes...) >= 0) == (other == side)
		}
		if ok && (best == noClip || doubt < least) {
			best, least = i, doubt
		}
	}
	return best
}

// advance takes the velocity to the left and ahead, in m/s.
func (s *strafe) advance(state State, leftward, forward, dt float64) {
	shares, twist := s.shares, 0.0
	if s.steps[state] && math.Hypot(leftward, forward) > 0.2 {
		shares, twist = s.split(state, math.Atan2(leftward, forward))
	}
	keep := math.Exp(-fadeRate * dt)
	for side, share := range shares {
		s.shares[side] = share + (s.shares[side]-share)*keep
	}
	s.twist = twist + (s.twist-twist)*keep
}

// split returns how to go at an angle to the left of ahead.
func (s *strafe) split(state State, angle float64) (shares [sideCount]float64, twist float64) {
	side, off := left, math.Abs(angle)
	if angle < 0 {
		side = right
	}
	hasSide := s.clips[state][side] != noClip
	s.backing = off > startBacking || s.backing && off > stopBacking || hasSide && off > math.Pi/2
	along := ahead
	if s.backing {
		along, off, angle = back, math.Pi-off, angle-math.Copysign(math.Pi, angle)
	}
	if hasSide {
		shares[side] = off / (math.Pi / 2)
	} else {
		twist = min(max(angle, -maxTwist), maxTwist)
	}
	shares[along] = 1 - shares[side]
	return shares, twist
}

// appendLayers adds the mixer's layers, with each gait's clips in step with one another.
func (s *strafe) appendLayers(layers []model.Layer, m *mixer) []model.Layer {
	for state, layer := range m.layers {
		if !s.steps[state] {
			layers = append(layers, layer)
			continue
		}
		for side, clip := range s.clips[state] {
			part := layer
			if part.Weight *= s.shares[side]; part.Weight < 1e-4 {
				continue
			}
			if clip != noClip {
				part.Clip = clip
				if cycle := s.source.Clips[layer.Clip].Duration; cycle > 0 {
					part.Time *= s.source.Clips[clip].Duration / cycle
				}
			} else if side == back {
				part.Time = -part.Time
			}
			layers = append(layers, part)
		}
	}
	return layers
}
