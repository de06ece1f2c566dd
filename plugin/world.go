package plugin

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Settings describe a world. Start from [DefaultSettings].
type Settings struct {
	// Gravity is in m/s².
	Gravity math32.Vector3
	// TickRate is the number of fixed steps a second, from 1 to 10,000.
	TickRate float64
	// MaxCatchUp is the most time that one Update simulates. Too low, a slow
	// machine runs in slow motion; too high, one stall causes the next.
	MaxCatchUp time.Duration
	// Threads is how many goroutines share a tick, from 1 to 256. It changes no result.
	Threads int
}

// DefaultSettings returns the Earth's gravity along -Y, 60 ticks a second and one thread.
func DefaultSettings() Settings {
	return Settings{Gravity: math32.Vector3{Y: -9.81}, TickRate: 60, MaxCatchUp: 200 * time.Millisecond, Threads: 1}
}

func (s Settings) check() error {
	switch {
	case !geom.Widen(s.Gravity).Within(geom.MaxSpeed):
		return fmt.Errorf("the gravity is %v: it must be within ±%g m/s²", s.Gravity, geom.MaxSpeed)
	case !(s.TickRate >= 1 && s.TickRate <= 10000):
		return fmt.Errorf("the tick rate is %v: it must be from 1 to 10000; start from DefaultSettings", s.TickRate)
	case s.MaxCatchUp <= 0:
		return fmt.Errorf("the catch-up is %v: it must be positive; start from DefaultSettings", s.MaxCatchUp)
	case s.Threads < 1 || s.Threads > 256:
		return fmt.Errorf("the number of threads is %d: it must be from 1 to 256", s.Threads)
	}
	return nil
}

type (
	handle     = link.Handle
	tie        = link.Tie
	dispatcher = core.Dispatcher
)

// World simulates a scene in fixed ticks. It is a g3n dispatcher, which gets
// the events of all its characters. Make one with [NewWorld].
type World struct {
	handle
	dispatcher
	settings Settings
	owed     float64 // s that have passed since the last tick
	ticking  bool
	before   link.Hooks[func(dt float64)]
	after    link.Hooks[func()]
	event    Event
	skip     skipper
	caster   caster
}

// NewWorld makes a world for the nodes under scene. Close it when done.
func NewWorld(scene core.INode, settings Settings) (*World, error) {
	if link.IsNil(scene) {
		return nil, errors.New("making a world: the scene is nil")
	}
	if err := settings.check(); err != nil {
		return nil, fmt.Errorf("making a world: %w", err)
	}
	simulation, err := sim.NewWorld(geom.Widen(settings.Gravity), 1/settings.TickRate, settings.Threads)
	if err != nil {
		return nil, fmt.Errorf("making a world: %w", err)
	}
	w := &World{handle: link.Hold(link.NewStage(simulation, scene)), settings: settings}
	w.dispatcher.Initialize()
	return w, nil
}

func (w *World) stage() *link.Stage {
	if w == nil {
		return nil
	}
	return link.Of(&w.handle)
}

// Close frees the world's native memory and ends its goroutines. The nodes
// stay as they are. It can be repeated; anything else then fails or finds nothing.
func (w *World) Close() {
	if s := w.stage(); s != nil {
		s.Close()
	}
}

// Settings returns what the world was made with.
func (w *World) Settings() Settings {
	if w == nil {
		return Settings{}
	}
	return w.settings
}

// Tick returns the number of ticks run. [World.Restore] winds it back.
func (w *World) Tick() uint64 {
	if w.stage() == nil {
		return 0
	}
	return w.stage().Sim.Tick
}

// OnTick calls hook before every tick, with the tick's length in seconds,
// until cancel is called. This is the place for input and for moves of your
// own. A hook may do anything but Update or Step.
func (w *World) OnTick(hook func(dt float64)) (cancel func()) {
	if w == nil || hook == nil {
		return func() {}
	}
	return w.before.Add(hook)
}

// AfterTick is [World.OnTick] for the end of every tick, after its events.
func (w *World) AfterTick(hook func()) (cancel func()) {
	if w == nil || hook == nil {
		return func() {}
	}
	return w.after.Add(hook)
}

// Update runs the ticks that fit into the time since the last call, then puts
// the nodes between the last two ticks, so that they move smoothly at any
// frame rate. Call it once a frame. It fails on a closed world, and in a hook
// or an event handler. It also fails, and moves nothing, while the world is past a limit that
// the error names, such as that on bodies in one spot.
func (w *World) Update(elapsed time.Duration) error {
	s, err := w.begin()
	if err != nil {
		return err
	}
	defer w.end()
	dt := s.Sim.Dt
	seconds := min(max(elapsed, 0).Seconds(), max(w.settings.MaxCatchUp.Seconds(), dt))
	const early = 1e-6 // of a tick: time.Second/60 is a little under 1/60 s
	for w.owed += seconds; w.owed >= dt*(1-early) && !s.Closed; {
		w.owed = max(w.owed-dt, 0)
		if err := w.tick(s, math.Max(1-w.owed/seconds, 0)); err != nil {
			return err
		}
	}
	if !s.Closed {
		s.Draw(sim.Frame{Share: w.owed / dt, Smooth: true}, seconds)
	}
	return nil
}

// Step runs exactly one tick and puts the nodes where it ends. Servers and
// tests call it in place of [World.Update], and it fails as that does.
func (w *World) Step() error {
	s, err := w.begin()
	if err != nil {
		return err
	}
	defer w.end()
	if err := w.tick(s, 1); err != nil || s.Closed {
		return err
	}
	s.Draw(sim.Frame{Share: 1}, s.Sim.Dt)
	return nil
}

func (w *World) begin() (*link.Stage, error) {
	s := w.stage()
	if err := s.Check(); err != nil {
		return nil, err
	}
	if w.ticking {
		return nil, errors.New("the world is in a tick: a hook or an event handler cannot call Update or Step")
	}
	w.ticking = true
	s.BeginFrame()
	return s, nil
}

func (w *World) end() { w.ticking = false }

// tick runs one tick, which ends at the given share of the frame.
func (w *World) tick(s *link.Stage, share float64) error {
	for hook := range w.before.All {
		hook(s.Sim.Dt)
	}
	if s.Pilot.Steer != nil && !s.Closed {
		s.Pilot.Steer(s.Sim.Dt)
	}
	if s.Closed {
		return nil
	}
	s.Patrol()
	s.Steer(share)
	if err := s.Sim.Step(); err != nil {
		if limit, ok := errors.AsType[*sim.LimitError](err); ok {
			err = fmt.Errorf("%s: %w", link.Describe(limit.Owner.(*link.Component).Owner), err)
		}
		return fmt.Errorf("tick %d: %w", s.Sim.Tick+1, err)
	}
	w.dispatchEvents(s.Sim.Events)
	for hook := range w.after.All {
		hook()
	}
	if !s.Closed {
		s.Notice() // so that no node is drawn which a handler has removed
	}
	return nil
}

// Blast pushes characters and dynamic bodies away from a point, through walls
// too. impulse, in N·s, fades to nothing at radius metres. It speeds a body up
// by at most 40 m/s, so that what throws a person does not fire litter out of the world.
func (w *World) Blast(center math32.Vector3, radius, impulse float64) error {
	s := w.stage()
	if err := s.Check(); err != nil {
		return err
	}
	if !geom.Widen(center).Within(geom.MaxCoordinate) || !(radius > 0) || !(math.Abs(impulse) <= link.MaxImpulse) {
		return fmt.Errorf("a blast at %v of radius %v and impulse %v: these must be finite, and the radius positive", center, radius, impulse)
	}
	s.Sync()
	s.Sim.Blast(geom.Widen(center), radius, impulse)
	return nil
}
