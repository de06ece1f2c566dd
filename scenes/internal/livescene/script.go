package livescene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// script is the state of playing entries.
type script struct {
	ticks     uint64
	cues      []cue // those still to come
	failure   error
	snapshots map[string]*snapshot
	removed   []*Entity
	onCast    func(kind string, hit plugin.Hit, found bool)
}

// cue is an entry with its tick and its node looked up.
type cue struct {
	tick   uint64
	entry  *scenedoc.Entry
	target *Entity
}

type snapshot struct {
	world   plugin.Snapshot
	removed []*Entity
	view    scenedoc.Entry // puts the camera back, with easing
	easing  link.Easing
}

func (s *Scene) cue() { s.cues = s.allCues() }

func (s *Scene) allCues() []cue {
	cues := make([]cue, len(s.doc.Script))
	for i := range s.doc.Script {
		e := &s.doc.Script[i]
		cues[i] = cue{s.doc.TickOf(e.At), e, s.target(e)}
	}
	return cues
}

func (s *Scene) target(e *scenedoc.Entry) *Entity {
	if e.Node == "" {
		return s.player
	}
	return s.named[e.Node]
}

// playDue applies the entries that come before the next tick.
func (s *Scene) playDue() {
	for len(s.cues) > 0 && s.cues[0].tick <= s.ticks {
		next := s.cues[0]
		s.cues = s.cues[1:]
		if err := s.play(next.entry, next.target); err != nil && s.failure == nil {
			s.failure = s.doc.Locate(scenedoc.Refusal{Object: next.entry, Problem: err})
		}
	}
}

// play applies an entry's actions in the order of its fields, up to the first
// that fails. Those on a node that has been removed do nothing.
func (s *Scene) play(e *scenedoc.Entry, target *Entity) error {
	if e.Restore != nil {
		if err := s.restore(*e.Restore); err != nil {
			return err
		}
	}
	if target != nil && target.InScene() {
		if err := s.act(e, target); err != nil {
			return err
		}
	}
	if err := s.editVoxels(e); err != nil {
		return err
	}
	if b := e.Blast; b != nil {
		if err := s.world.Blast(scenedoc.Narrow(b.Center), b.Radius, b.Impulse); err != nil {
			return err
		}
	}
	s.view(e)
	if e.Sweep != nil {
		if err := s.sweep(e.Sweep); err != nil {
			return err
		}
	}
	if e.Snapshot != nil {
		return s.snapshot(*e.Snapshot)
	}
	return nil
}

func (s *Scene) editVoxels(e *scenedoc.Entry) (err error) {
	if f := e.Fill; f != nil {
		grid := s.GridOn(f.On)
		if grid == nil {
			return fmt.Errorf("there is no node %q with voxels", f.On)
		}
		err = f.Apply(grid, s.grid)
	}
	if e.Load != nil && err == nil {
		from, to := e.Load.Corners()
		err = s.grid.SetLoaded(from, to, true)
	}
	if e.Unload != nil && err == nil {
		from, to := e.Unload.Corners()
		err = s.grid.SetLoaded(from, to, false)
	}
	return err
}

// view applies the actions that leave the simulation as it is.
func (s *Scene) view(e *scenedoc.Entry) {
	if e.Look != nil && s.camera != nil {
		s.camera.Look(e.Look[0], e.Look[1])
	}
	if e.Distance != nil && s.camera != nil {
		s.camera.SetDistance(*e.Distance)
	}
	if e.Ray == nil || s.onCast == nil {
		return
	}
	along := e.Ray.To.Sub(e.Ray.From)
	if along.Len() == 0 {
		s.onCast("ray", plugin.Hit{}, false)
		return
	}
	from, direction := scenedoc.Narrow(e.Ray.From), scenedoc.Narrow(along.Normalize())
	hit, found := s.world.Raycast(math32.NewRay(&from, &direction), float32(along.Len()), plugin.Filter{})
	s.onCast("ray", hit, found)
}

func (s *Scene) snapshot(name string) error {
	if s.snapshots == nil {
		s.snapshots = map[string]*snapshot{}
	}
	if s.snapshots[name] == nil {
		s.snapshots[name] = new(snapshot)
	}
	return s.keep(s.snapshots[name])
}

func (s *Scene) keep(kept *snapshot) error {
	if err := s.world.Snapshot(&kept.world); err != nil {
		return err
	}
	if s.camera != nil {
		yaw, pitch := s.camera.Angles()
		kept.view = scenedoc.Entry{Look: &[2]float64{yaw, pitch}, Distance: new(s.camera.Distance())}
		kept.easing = *link.EasingOf(s.camera)
	}
	kept.removed = slices.Clip(s.removed)
	return nil
}

func (s *Scene) restore(name string) error {
	kept := s.snapshots[name]
	if kept == nil {
		return errors.New("there is no snapshot of that name")
	}
	return s.goBack(kept)
}

func (s *Scene) goBack(kept *snapshot) error {
	if err := s.world.Restore(&kept.world); err != nil {
		return err
	}
	// The world knows only the nodes that have a component.
	stillOut := make(map[*Entity]bool, len(kept.removed))
	for _, e := range kept.removed {
		stillOut[e] = true
		s.detach(e)
	}
	for _, e := range s.removed {
		if !stillOut[e] && e.Node.Parent() == nil {
			s.nodeAbove(e).Add(e.Node)
		}
	}
	s.removed = kept.removed
	if s.view(&kept.view); s.camera != nil {
		*link.EasingOf(s.camera) = kept.easing
	}
	return nil
}

func (s *Scene) detach(e *Entity) {
	if parent := e.Node.Parent(); parent != nil {
		parent.GetNode().Remove(e.Node)
	}
}
