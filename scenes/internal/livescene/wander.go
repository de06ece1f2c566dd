package livescene

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// wanderer steers a character. What it does follows from the world's tick and
// state alone, so a snapshot has nothing of it to keep.
type wanderer struct {
	entity *Entity
	seed   uint64
	period uint64 // ticks between choices
	phase  uint64 // so that a crowd does not turn as one
}

func newWanderer(e *Entity, number int, tickRate float64) wanderer {
	w := wanderer{entity: e, seed: uint64(e.Doc.Wander.Seed)<<32 | uint64(number)}
	w.period = uint64(max(2, math.Round(e.Doc.Wander.Interval*tickRate)))
	w.phase = uint64(w.roll(0)[0] * float64(w.period))
	return w
}

// roll returns the random numbers, from 0 up to 1, of one interval.
func (w *wanderer) roll(interval uint64) (numbers [4]float64) {
	var dice rand.PCG
	dice.Seed(w.seed, interval*0x9e3779b97f4a7c15)
	for i := range numbers {
		numbers[i] = float64(dice.Uint64()>>11) / (1 << 53)
	}
	return numbers
}

// wander sets the input for the coming tick, before the script can change it.
func (s *Scene) wander() {
	tick := s.world.Tick()
	for i := range s.wanderers {
		w := &s.wanderers[i]
		interval, within := (tick+w.phase)/w.period+1, (tick+w.phase)%w.period
		chooses := within == 0 || tick == 0
		if !chooses && within != w.period/2 {
			continue
		}
		switch c, dice := w.entity.Character(), w.roll(interval); {
		case s.navigator.Target(c) != nil: // it follows someone
		case chooses:
			s.choose(w, c, dice)
		case dice[3] < w.entity.Doc.Wander.Jump:
			c.Jump()
		}
	}
}

// choose heads for a random spot within the radius: by a path, or else straight and slowly enough not to pass it.
func (s *Scene) choose(w *wanderer, c controllers.Character, dice [4]float64) {
	if !c.InWorld() {
		return
	}
	settings := w.entity.Doc.Wander
	feet, _ := c.State()
	up := scenedoc.Widen(c.Up())
	across := up.Cross(mgl64.Vec3{0, 0, 1})
	if math.Abs(up[2]) > 0.9 {
		across = up.Cross(mgl64.Vec3{1, 0, 0})
	}
	across = across.Normalize().Mul(settings.Radius * math.Sqrt(dice[0]))
	sin, cos := math.Sincos(2 * math.Pi * dice[1])
	way := w.entity.Start.Add(across.Mul(cos)).Add(up.Cross(across).Mul(sin)).Sub(feet)
	if settings.Paths && s.stroll(w, c, feet.Add(way), dice[2] < settings.Rest) {
		return
	}
	way = way.Sub(up.Mul(way.Dot(up)))

	var move mgl64.Vec3
	if distance := way.Len(); distance > 0 && dice[2] >= settings.Rest {
		move = way.Mul(min(settings.Pace, distance/(settings.Interval*c.Settings().MaxSpeed)) / distance)
	}
	c.Move(scenedoc.Narrow(move))
}

// stroll sends a wanderer to the ground near a spot, and reports whether it can use paths. If there is no such ground, it rests.
func (s *Scene) stroll(w *wanderer, c controllers.Character, spot mgl64.Vec3, rests bool) bool {
	feet, _ := c.State()
	if rests && feet.Sub(w.entity.Start).Len() <= w.entity.Doc.Wander.Radius {
		s.navigator.Stop(c)
		return true
	}
	spot[1] += c.Settings().Height / 2 // a goal is looked for further down than up
	return s.navigator.GoTo(c, scenedoc.Narrow(spot)) == nil && s.setPace(w.entity, w.entity.Doc.Wander.Pace) == nil
}
