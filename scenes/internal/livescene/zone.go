package livescene

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin"
)

// attachZone makes a zone, after the kinematic body that carries it if its node has one.
func (b *builder) attachZone(e *Entity) (err error) {
	n := e.Doc
	if n.Moves() {
		if e.Body, err = b.attachCarrier(e); err != nil {
			return err
		}
	}
	e.Zone, err = plugin.AttachZone(b.world, e.Node, plugin.ZoneSettings{Type: n.Zone.Live(), Shape: e.Shape, Layer: n.Layer, Ignores: n.Ignores})
	return err
}

// attachCarrier makes a moving body that nothing meets. The plugin has no body
// without a shape, so this one's is a speck, hidden through its collider.
func (b *builder) attachCarrier(e *Entity) (*plugin.Body, error) {
	body, err := plugin.AttachBody(b.world, e.Node, bodySettings(e.Doc, plugin.Sphere{Radius: 0.01}))
	if err != nil {
		return nil, err
	}
	speck := &link.ComponentOf(body).Member.(*sim.Body).Collider
	speck.Zone = sim.Trigger              // from rays, which are on no layer
	speck.Layers.Ignores = math.MaxUint64 // from characters and bodies
	return body, nil
}
