package livescene

import "github.com/surefoot-go/surefoot/plugin"

// attachZone makes a zone, after the kinematic body that carries it if its node has one.
func (b *builder) attachZone(e *Entity) (err error) {
	n := e.Doc
	if n.Moves() {
		if e.Body, err = plugin.AttachBody(b.world, e.Node, bodySettings(n, plugin.Empty{})); err != nil {
			return err
		}
	}
	e.Zone, err = plugin.AttachZone(b.world, e.Node, plugin.ZoneSettings{Type: n.Zone.Live(), Shape: e.Shape, Layer: n.Layer, Ignores: n.Ignores, Bodies: n.Zone.Bodies})
	return err
}
