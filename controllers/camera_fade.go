package controllers

import "github.com/g3n/engine/core"

// Opacity returns how much of the character shows, from 1 down to 0 when the
// eye is within it. The camera applies it; a game's own shader may want it too.
func (c *Camera) Opacity() float64 { return c.opacity }

// fade thins one node, or none, and hides it at 0. It restores the one before.
func (c *Camera) fade(node core.INode, opacity float64) {
	var gone *core.Node
	if c.opacity = opacity; opacity > 0 {
		c.veil.Cover(node, c.owner, float32(opacity))
	} else {
		c.veil.Lift()
		gone = node.GetNode()
	}
	if gone == c.hidden {
		return
	}
	if c.hidden != nil {
		c.hidden.SetVisible(true)
	}
	if c.hidden = nil; gone != nil && gone.Visible() {
		c.hidden = gone
		gone.SetVisible(false)
	}
}
