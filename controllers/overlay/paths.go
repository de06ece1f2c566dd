package overlay

import (
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers/navigate"
)

// ShowPaths also draws what is left of the path of each character that a navigator steers. Nil stops that.
func (o *Overlay) ShowPaths(n *navigate.Navigator) { o.navigator = n }

func (o *Overlay) drawPaths() {
	const lift = 0.05 // m, off the ground
	up := math32.Vector3{Y: 1}
	for _, c := range o.navigator.Characters() {
		path := o.navigator.Ahead(c)
		for i := 1; i < len(path); i++ {
			from, to := along(path[i-1].Position, up, lift), along(path[i].Position, up, lift)
			if action := path[i].Action; action < navigate.Jump {
				o.lines.Segment(from, to, ink(green, 255))
			} else {
				// A leap is drawn bent over its higher end.
				bend := *from.Clone().Lerp(&to, 0.5)
				if bend.Y = max(from.Y, to.Y); action == navigate.Jump {
					bend.Y += float32(c.Settings().JumpHeight) / 2
				}
				o.lines.Segment(from, bend, ink(red, 255))
				o.lines.Segment(bend, to, ink(red, 255))
			}
			o.mark(to, green)
		}
	}
}
