package stage

import (
	"time"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/avatar"
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/scenes/editor"
	"github.com/surefoot-go/surefoot/scenes/scenery"
)

// cast is the avatars of the characters that wear no model of their own.
type cast struct {
	wardrobe *avatar.Wardrobe
	actors   []actor
}

type actor struct {
	entity    *editor.Entity
	character controllers.Character
	avatar    *avatar.Avatar
}

func newCast(live *editor.Scene, drawn *scenery.Scenery) *cast {
	c := &cast{wardrobe: avatar.NewWardrobe(live.World())}
	for _, e := range live.Entities() {
		if e.Character() != nil && e.Doc.Model == nil && !e.Doc.Hidden {
			c.actors = append(c.actors, actor{entity: e, character: e.Character()})
		}
	}
	// In a second pass, since asking for a character after adding a node makes the world look over the whole scene.
	for i, a := range c.actors {
		c.actors[i].avatar = c.wardrobe.Dress(a.character, a.entity.Doc.Color)
		drawn.Adopt(c.actors[i].avatar)
	}
	return c
}

func (c *cast) update(elapsed time.Duration, eye math32.Vector3) {
	for i := range c.actors {
		a := &c.actors[i]
		now := a.entity.Character()
		if !now.InWorld() {
			continue
		}
		if now != a.character { // its controller was swapped
			a.character = now
			a.avatar.Follow(now)
		}
		a.avatar.Update(elapsed, eye)
	}
}

func (c *cast) dispose() {
	for _, a := range c.actors {
		a.avatar.Dispose()
	}
	c.wardrobe.Dispose()
}
