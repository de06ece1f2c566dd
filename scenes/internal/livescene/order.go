package livescene

import (
	"cmp"
	"fmt"

	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// order applies an entry's actions that send characters on their own way.
func (s *Scene) order(e *scenedoc.Entry, target *Entity) (err error) {
	if e.GoTo != nil {
		err = s.send(target, e.GoTo)
	}
	if e.Call == nil {
		return err
	}
	for _, w := range s.wanderers {
		switch c := w.entity.Character(); {
		case !w.entity.Doc.Wander.Paths || w.entity == target || !c.InWorld():
		case *e.Call:
			err = cmp.Or(err, s.follow(w.entity, target))
		case s.navigator.Target(c) == target.Character():
			s.navigator.Stop(c)
		}
	}
	return err
}

func (s *Scene) send(e *Entity, to *scenedoc.Destination) error {
	if to.Position != nil {
		return cmp.Or(s.setPace(e, 1), s.navigator.GoTo(e.Character(), scenedoc.Narrow(*to.Position)))
	}
	leader := s.named[to.Node]
	if leader == nil || leader.character == nil {
		return fmt.Errorf("there is no character %q to follow", to.Node)
	}
	return s.follow(e, leader)
}

// follow does nothing if the leader has been removed, like all that acts on such a node.
func (s *Scene) follow(e, leader *Entity) error {
	if !leader.InScene() {
		return nil
	}
	return cmp.Or(s.setPace(e, 1), s.navigator.Follow(e.Character(), leader.Character()))
}

// setPace sets a wanderer's, which strolls by itself and runs when it is told to go.
func (s *Scene) setPace(e *Entity, pace float64) error {
	if e.Doc.Wander == nil {
		return nil
	}
	settings := s.navigator.Settings(e.Character())
	settings.Pace = pace
	return s.navigator.SetSettings(e.Character(), settings)
}

// Called counts the wanderers that can be called, and those of them that follow the player.
func (s *Scene) Called() (following, all int) {
	for _, w := range s.wanderers {
		if w.entity.Doc.Wander.Paths && w.entity != s.player && w.entity.InScene() {
			if all++; s.player != nil && s.navigator.Target(w.entity.Character()) == s.player.Character() {
				following++
			}
		}
	}
	return following, all
}
