package scenery

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
)

const (
	shadowReach    = 50   // m from the eye
	shadowDrop     = 12   // m under the feet, where a shadow has faded away
	shadowLift     = 0.02 // m over the ground, so that the two do not flicker
	shadowDarkness = 0.42
)

// shadows draws a soft disc on the ground under each character, all at once.
type shadows struct {
	graphic.Graphic
	world   *plugin.World
	casters []*livescene.Entity
	buffer  *gls.VBO
	mvp     gls.Uniform
}

func newShadows(world *plugin.World) *shadows {
	s := &shadows{world: world, buffer: gls.NewVBO(nil).AddAttrib(gls.VertexPosition).AddCustomAttrib("ShadowPoint", 3)}
	s.buffer.SetUsage(gls.DYNAMIC_DRAW)
	g := geometry.NewGeometry()
	g.AddVBO(s.buffer)
	s.Init(s, g, gls.TRIANGLES)
	s.AddMaterial(s, newUnlit("shadow", true), 0, 0)
	s.SetCullable(false)
	s.SetRenderable(false)
	s.SetRenderOrder(shadowOrder)
	s.mvp.Init("MVP")
	return s
}

func (s *shadows) update(eye math32.Vector3) {
	s.SetPosition(0, 0, 0) // the discs are placed in the scene, wherever its origin has moved
	vertices := (*s.buffer.Buffer())[:0]
	for _, e := range s.casters {
		c, feet := e.Character(), solesOf(e.Node)
		distance := feet.DistanceTo(&eye)
		if c == nil || !c.InWorld() || distance > shadowReach {
			continue
		}
		if at, normal, found := s.groundUnder(c, feet); found {
			near := 1 - min(at.DistanceTo(&feet)/shadowDrop, 1)
			radius := float32(c.Settings().Width) * (0.55 + 0.35*near)
			vertices = appendDisc(vertices, at, normal, radius, shadowDarkness*near*min((shadowReach-distance)/10, 1))
		}
	}
	s.buffer.SetBuffer(vertices)
	s.SetRenderable(len(vertices) > 0)
}

// solesOf is where a character is seen to stand. An animated figure keeps back
// from a brink, so it may be some way from the node that it hangs under.
func solesOf(driven *core.Node) math32.Vector3 {
	for _, child := range driven.Children() {
		if _, animated := child.(interface{ Follow(controllers.Character) }); animated {
			driven.UpdateMatrix()
			at, frame := child.Position(), driven.Matrix()
			return inWorld(*at.ApplyMatrix4(&frame), driven.Parent())
		}
	}
	return placeOf(driven)
}

// groundUnder looks down along the character's own gravity from its drawn feet.
func (s *shadows) groundUnder(c controllers.Character, feet math32.Vector3) (at, normal math32.Vector3, found bool) {
	settings, up, down := c.Settings(), c.Up(), c.Up()
	down.Negate()
	// On a step the drawn feet lag under the real ones, so start from the waist.
	rise := float32(c.Height()) / 2
	from := offset(feet, up, rise)
	var ray math32.Ray
	ray.Set(&from, &down)
	hit, found := s.world.Raycast(&ray, rise+shadowDrop, plugin.Filter{Skip: c.Parent(), Ignores: settings.Ignores, Origin: s.world.Origin()})
	if c.Ground() == controllers.Grounded && (!found || hit.Distance > rise+float32(settings.Width)) {
		return feet, c.GroundNormal(), true // it stands on an edge, with its middle over the drop
	}
	return hit.Point, hit.Normal, found
}

func appendDisc(vertices []float32, at, normal math32.Vector3, radius, darkness float32) []float32 {
	u := math32.Vector3{X: 1}
	if math32.Abs(normal.X) > 0.9 {
		u = math32.Vector3{Z: 1}
	}
	v := *u.Cross(&normal).Normalize()
	v.Cross(&normal)
	at = offset(at, normal, shadowLift)
	for _, corner := range [6][2]float32{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}} {
		p := offset(offset(at, u, corner[0]*radius), v, corner[1]*radius)
		vertices = append(vertices, p.X, p.Y, p.Z, corner[0], corner[1], darkness)
	}
	return vertices
}

func offset(from, direction math32.Vector3, times float32) math32.Vector3 {
	return *from.Add(direction.MultiplyScalar(times))
}

func (s *shadows) RenderSetup(gs *gls.GLS, _ *core.RenderInfo) {
	gs.UniformMatrix4fv(s.mvp.Location(gs), 1, false, &s.ModelViewProjectionMatrix()[0])
}
