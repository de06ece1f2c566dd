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
	live     *editor.Scene
	drawn    *scenery.Scenery
	seen     int // how many of the entities; guests come later
}

type actor struct {
	entity    *editor.Entity
	character controllers.Character
	avatar    *avatar.Avatar
}

func newCast(live *editor.Scene, drawn *scenery.Scenery) *cast {
	c := &cast{wardrobe: avatar.NewWardrobe(live.World()), live: live, drawn: drawn}
	c.dressNew()
	return c
}

func (c *cast) dressNew() {
	dressed := len(c.actors)
	for _, e := range c.live.Entities()[c.seen:] {
		if e.Character() != nil && e.Doc.Model == nil && !e.Doc.Hidden {
			c.actors = append(c.actors, actor{entity: e, character: e.Character()})
		}
	}
	// In a second pass, since asking for a character after adding a node makes the world look over the whole scene.
	for i := dressed; i < len(c.actors); i++ {
		a := &c.actors[i]
		a.avatar = c.wardrobe.Dress(a.character, a.entity.Doc.Color)
		c.drawn.Adopt(a.avatar)
	}
	c.seen = len(c.live.Entities())
}

func (c *cast) update(elapsed time.Duration, eye math32.Vector3) {
	c.dressNew()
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
