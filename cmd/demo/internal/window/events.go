package window

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"time"
	"unicode"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// say shows a notice at the top of the window.
func (g *game) say(text string) {
	const perLetter = 40 * time.Millisecond
	g.notices.Lifetime = 2*time.Second + time.Duration(len(text))*perLetter
	g.notices.Add(text, time.Now())
}

// complain says why something could not be done, if it could not.
func (g *game) complain(err error) {
	if err == nil {
		return
	}
	text := []rune(err.Error())
	text[0] = unicode.ToUpper(text[0])
	g.say(string(text))
}

// tell adds a line to the recent events.
func (g *game) tell(text string) { g.events.Add(text, time.Now()) }

// watchEvents lists what happens to the player.
func (g *game) watchEvents(live *editor.Scene) {
	player := live.Player()
	if player == nil {
		return
	}
	for _, name := range []string{plugin.OnJump, plugin.OnLand, plugin.OnHit, plugin.OnEnter, plugin.OnExit, plugin.OnCrush, plugin.OnMantle} {
		live.World().Subscribe(name, func(name string, event any) {
			if e := event.(*plugin.Event); e.Node.GetNode() == player.Node {
				g.tell(eventText(live, name, e))
			}
		})
	}
}

func eventText(live *editor.Scene, name string, e *plugin.Event) string {
	verb := name[strings.LastIndexByte(name, '.')+1:]
	switch name {
	case plugin.OnJump:
		return verb
	case plugin.OnLand:
		return fmt.Sprintf("%s · %.1f m/s", verb, e.Speed)
	default:
		return verb + " · " + nameOf(live, e.Other, e.Block)
	}
}

// nameOf returns the best word for a block or a node.
func nameOf(live *editor.Scene, node core.INode, block voxel.BlockID) string {
	if block != voxel.Air {
		if e := live.EntityOf(node); e != nil && e.Grid != nil {
			return e.Grid.Block(block).Name
		}
		return live.Grid().Block(block).Name
	}
	var e *editor.Entity
	if node != nil {
		e = live.EntityOf(node)
	}
	switch {
	case e == nil:
		return "the terrain"
	case e.Doc.Name != "":
		return e.Doc.Name
	}
	for owner := e.Parent; owner != nil; owner = owner.Parent {
		if name := cmp.Or(owner.Doc.Name, owner.Doc.Prefab); name != "" {
			return kindOf(e) + " of " + name
		}
	}
	return kindOf(e)
}

// kindOf describes a node that has no name by what can be seen of it.
func kindOf(e *editor.Entity) string {
	switch n := e.Doc; {
	case n.Prefab != "":
		return n.Prefab
	case n.Controller != nil:
		return "a character"
	case n.Zone != nil:
		return n.Zone.Type
	case n.Model != nil:
		return path.Base(string(n.Model.File))
	case n.Shape == nil:
		return "a node"
	case n.Shape.File != "":
		return path.Base(string(n.Shape.File))
	default:
		return strings.TrimSpace(n.Texture + " " + n.Shape.Type)
	}
}
