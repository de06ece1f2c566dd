package livescene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// journal is what the player has done, as opposed to the script.
type journal struct {
	recording
	// built is the document's grid with the player's fills alone.
	built *voxel.Grid
	// builtOn is the same for the nodes that have been built on, by name.
	builtOn map[string]*voxel.Grid
	tuned   []*Entity
}

// Apply plays an entry now, after the script's own for the coming tick. Its At
// is ignored. Call it between ticks, or from an OnTick hook.
func (s *Scene) Apply(e scenedoc.Entry) error {
	if s.closed {
		return errClosed
	}
	s.playDue()
	e, err := s.delegate(e)
	if err != nil {
		return err
	}
	target := s.target(&e)
	if err := suits(&e, target); err != nil {
		return err
	}
	if e.Controller != nil {
		now := controllerOf(target.Character(), target.Character().Settings())
		change, differs := e.Controller.Over(now).Since(now)
		if e.Controller = &change; !differs {
			e.Controller = nil
		}
	}
	e.At = s.timeOfTick()
	e, err = e.AsRead()
	if err == nil {
		err = s.play(&e, target)
	}
	if err != nil {
		return err
	}
	return s.note(e, target)
}

func suits(e *scenedoc.Entry, target *Entity) error {
	if target == nil && (e.Node != "" || e.ActsOnNode()) {
		return fmt.Errorf("there is no node %q to act on", e.Node)
	}
	if e.Remove && e.Node == "" {
		return errors.New("the node to remove has to be named")
	}
	if target != nil {
		for key, needs := range e.Unsuited(target.Doc) {
			return fmt.Errorf("%q does not act on %q; it needs %s", key, target.Doc.Name, needs)
		}
	}
	return nil
}

// timeOfTick returns a time, with few decimals, for which an entry applies now.
func (s *Scene) timeOfTick() float64 {
	exact := float64(s.ticks) / s.doc.TickRate
	for scale := 1e3; scale <= 1e6; scale *= 10 {
		if short := float64(int64(exact*scale)) / scale; s.doc.TickOf(short) == s.ticks {
			return short
		}
	}
	return exact
}

func (s *Scene) note(e scenedoc.Entry, target *Entity) error {
	s.recording.add(e)
	if e.Controller != nil && !slices.Contains(s.tuned, target) {
		s.tuned = append(s.tuned, target)
	}
	if e.Fill == nil {
		return nil
	}
	for id := s.built.BlockCount(); id < s.grid.BlockCount(); id++ {
		if _, err := s.built.Define(s.grid.Block(voxel.BlockID(id))); err != nil {
			return err
		}
	}
	if e.Fill.On != "" {
		return s.noteOn(e.Fill)
	}
	return e.Fill.Apply(s.built, s.grid)
}

// Swap gives a character the other type of controller.
func (s *Scene) Swap(e *Entity) error {
	if err := s.addressable(e); err != nil {
		return err
	}
	other := "box"
	if _, isBox := e.Character().(*controllers.Box); isBox {
		other = "capsule"
	}
	return s.Apply(scenedoc.Entry{Node: e.Doc.Name, Controller: &scenedoc.Controller{Type: other}})
}

// Tune changes a character's settings, but for its layers.
func (s *Scene) Tune(e *Entity, settings controllers.Settings) error {
	if err := s.addressable(e); err != nil {
		return err
	}
	c := e.Character()
	change, differs := controllerOf(c, settings).Since(controllerOf(c, c.Settings()))
	if !differs {
		return nil
	}
	return s.Apply(scenedoc.Entry{Node: e.Doc.Name, Controller: &change})
}

func (s *Scene) addressable(e *Entity) error {
	if e == nil || e.character == nil || e.Doc.Name == "" && e != s.player {
		return errors.New("only the player or a named character can be changed")
	}
	return nil
}

// Building returns the blocks, fills and settings that have been applied since
// the scene was built, as changes to its document.
func (s *Scene) Building() scenedoc.Changes {
	changes := scenedoc.Changes{Fills: append(scenedoc.FillsBetween(s.doc.Grid(), s.built), s.fillsOnNodes()...)}
	changes.Blocks = slices.DeleteFunc(s.newBlocks(), func(b scenedoc.Block) bool {
		return !slices.ContainsFunc(changes.Fills, func(f scenedoc.Fill) bool { return f.Block == b.Name })
	})
	for _, e := range s.tuned {
		c, written := e.Character(), *e.Doc.Controller
		written.Gravity, written.GravityCenter = nil, nil
		if change, differs := controllerOf(c, c.Settings()).Since(written); differs {
			changes.Controllers = append(changes.Controllers, scenedoc.Tuning{Node: e.Doc.Name, Controller: change})
		}
	}
	return changes
}

// newBlocks returns those that the grid has and the document lacks.
func (s *Scene) newBlocks() (blocks []scenedoc.Block) {
	for id := s.doc.Grid().BlockCount(); id < s.grid.BlockCount(); id++ {
		if b := s.grid.Block(voxel.BlockID(id)); b.Name != "" {
			blocks = append(blocks, scenedoc.BlockOf(b))
		}
	}
	return blocks
}
