package scenery

import (
	"cmp"
	"image/color"
	"math"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/view/model"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// props keeps one geometry, material and model for all the nodes that look alike.
type props struct {
	doc        *scenedoc.Document
	geometries map[any]*geometry.Geometry
	materials  map[materialKey]*view.Material
	models     map[modelKey]*model.Node
	damaged    map[*mesh.Model]error
	library    model.Library
	atlases    view.Atlases
}

type materialKey struct {
	look     view.Look
	mirrored bool
}

type meshKey struct {
	kind      string
	vertices  *scenedoc.Vec
	triangles *[3]uint32
}

func firstOf[T any](list []T) *T {
	if len(list) == 0 {
		return nil
	}
	return &list[0]
}

type modelKey struct {
	source *mesh.Model
	tint   tint
}

// A tint is what a node's keys change in the materials of a model.
type tint struct {
	color   color.NRGBA
	texture string
	glow    bool
}

func newProps(doc *scenedoc.Document) *props {
	return &props{
		doc: doc, geometries: map[any]*geometry.Geometry{}, materials: map[materialKey]*view.Material{},
		models: map[modelKey]*model.Node{}, damaged: map[*mesh.Model]error{},
	}
}

func (p *props) dispose() {
	p.atlases.Dispose()
	for _, g := range p.geometries {
		g.Dispose()
	}
	for _, m := range p.materials {
		m.Dispose()
	}
	for _, m := range p.models {
		m.Dispose()
	}
	p.library.Dispose()
}

// drawProp draws a node that is not a character. A model stands in for its shape.
func (s *Scenery) drawProp(e *livescene.Entity) error {
	n := e.Doc
	switch {
	case n.Model != nil:
		drawn, err := s.props.model(n.Model.File, n)
		if err != nil {
			return err
		}
		scale, turn := float32(cmp.Or(n.Model.Scale, 1)), vectorOf(n.Model.Rotation.Mul(math.Pi/180))
		drawn.SetScale(scale, scale, scale)
		drawn.SetRotationVec(&turn)
		s.add(e.Node, drawn)
		return nil
	case n.Shape == nil || alphaOf(n) == 0:
		return nil
	case modelFileOf(n) != "":
		// A level with a damaged texture is still a level: it is drawn bare below.
		if drawn, err := s.props.model(n.Shape.File, n); err == nil {
			s.add(e.Node, drawn)
			return nil
		}
	}
	return s.drawShape(e)
}

func (s *Scenery) drawShape(e *livescene.Entity) error {
	shape, err := s.props.geometry(e.Shape, e.Doc.Shape)
	if err != nil {
		return err
	}
	look, mirrored := lookOf(e)
	if e.Zone != nil {
		s.drawZone(e, shape, look, mirrored)
	} else {
		s.add(e.Node, graphic.NewMesh(shape, s.props.material(look, mirrored)))
	}
	return nil
}

// geometry returns a new reference to the geometry of a shape.
func (p *props) geometry(shape plugin.Shape, source *scenedoc.Shape) (*geometry.Geometry, error) {
	var key any = shape
	switch shape.(type) {
	case plugin.Hull, plugin.Mesh:
		// The nodes of one prefab share their points, also where they override another key.
		m := p.doc.Mesh(source)
		key = meshKey{source.Type, firstOf(m.Vertices), firstOf(m.Triangles)}
	}
	if p.geometries[key] == nil {
		g, err := view.ShapeGeometry(shape)
		if err != nil {
			return nil, err
		}
		p.geometries[key] = g
	}
	return p.geometries[key].Incref(), nil
}

// material returns a new reference to the material with a look.
func (p *props) material(look view.Look, mirrored bool) *view.Material {
	key := materialKey{look, mirrored}
	if p.materials[key] == nil {
		p.materials[key] = p.newMaterial(look, mirrored)
	}
	p.materials[key].Incref()
	return p.materials[key]
}

func (p *props) newMaterial(look view.Look, mirrored bool) *view.Material {
	m := p.atlases.NewMaterial(look)
	if mirrored && !look.DoubleSided {
		m.SetSide(material.SideBack)
	}
	return m
}

// model returns a new instance of a file's model, tinted as the node says.
func (p *props) model(file scenedoc.Path, n *scenedoc.Node) (*model.Node, error) {
	key := modelKey{p.doc.Model(file), tint{cmp.Or(n.Color, white()), n.Texture, n.Glow}}
	key.tint.color.A = alphaOf(n)
	plain := modelKey{key.source, tint{color: white()}}
	if p.models[plain] == nil && p.damaged[key.source] == nil {
		if made, err := p.library.New(key.source); err != nil {
			p.damaged[key.source] = files.Error(string(file), err)
		} else {
			p.models[plain] = made
		}
	}
	if err := p.damaged[key.source]; err != nil {
		return nil, err
	}
	if p.models[key] == nil { // a tint shares the geometry
		p.models[key] = p.models[plain].Instance()
		p.models[key].SetLook(key.tint.apply)
	}
	return p.models[key].Instance(), nil
}

func (t tint) apply(look *view.Look) {
	times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	c := cmp.Or(look.Color, white())
	c = color.NRGBA{R: times(c.R, t.color.R), G: times(c.G, t.color.G), B: times(c.B, t.color.B), A: times(c.A, t.color.A)}
	look.Color = cmp.Or(c, color.NRGBA{A: 1}) // zero would mean white
	look.Texture = cmp.Or(t.texture, look.Texture)
	look.Glow = look.Glow || t.glow
}

func white() color.NRGBA { return color.NRGBA{R: 255, G: 255, B: 255, A: 255} }

func alphaOf(n *scenedoc.Node) uint8 {
	switch {
	case n.Opacity != nil:
		return uint8(math.Round(255 * *n.Opacity))
	case n.Zone.Live() == plugin.Water:
		return 153
	case n.Zone.Live() == plugin.Trigger && n.Model == nil:
		return 0
	}
	return 255
}

// lookOf works out the material of an entity's shape, and whether its
// transform turns it inside out.
func lookOf(e *livescene.Entity) (look view.Look, mirrored bool) {
	n, frame := e.Doc, e.Node.MatrixWorld()
	var position, scale math32.Vector3
	frame.Decompose(&position, &math32.Quaternion{}, &scale)

	look = view.Look{Texture: n.Texture, Glow: n.Glow, DoubleSided: n.Shape.Type == "mesh"}
	switch n.Zone.Live() {
	case plugin.Water:
		look.Texture, look.Flow.X = cmp.Or(n.Texture, "water"), 0.15/scale.X
	case plugin.Ladder:
		look.Texture = cmp.Or(n.Texture, "ladder")
	}
	if look.Texture != "" {
		look.TextureSize = math32.Vector3{X: 1 / math32.Abs(scale.X), Y: 1 / scale.Y, Z: 1 / scale.Z}
		if n.Surface != nil {
			look.Flow = inFrame(vectorOf(n.Surface.Velocity), frame)
		}
	}
	switch box, isBox := e.Shape.(plugin.Box); {
	case look.Texture == "crate" && isBox:
		look.TextureSize = vectorOf(box.Size)
	case look.Texture == "ladder":
		look.Cutout, look.DoubleSided = true, true
	}
	look.Flow = coarse(look.Flow)
	look.Color = cmp.Or(n.Color, plainColor(n, look.Texture))
	look.Color.A = alphaOf(n)
	return look, frame.Determinant() < 0
}

// coarse rounds a vector by less than a hundredth of its length, so that conveyors
// that are turned almost alike share a material.
func coarse(v math32.Vector3) math32.Vector3 {
	const bits = 8
	_, exponent := math.Frexp(float64(max(math32.Abs(v.X), math32.Abs(v.Y), math32.Abs(v.Z))))
	step := float32(math.Ldexp(1, exponent-bits))
	return *v.DivideScalar(step).Round().MultiplyScalar(step)
}

// plainColor is for a node that gives none. It sets what moves apart from what does not.
func plainColor(n *scenedoc.Node, texture string) color.NRGBA {
	switch {
	case texture != "":
		return white()
	case n.Body != nil && n.Body.Type == "dynamic":
		return color.NRGBA{R: 0xd9, G: 0x9a, B: 0x4e}
	case n.Body != nil && n.Body.Type == "kinematic":
		return color.NRGBA{R: 0x6f, G: 0xa8, B: 0xdc}
	}
	return color.NRGBA{R: 0xb4, G: 0xb2, B: 0xac}
}

// inFrame gives a world direction in a node's own axes and units.
func inFrame(direction math32.Vector3, frame math32.Matrix4) math32.Vector3 {
	var inverse math32.Matrix4
	frame.SetPosition(&math32.Vector3{})
	if inverse.GetInverse(&frame) != nil {
		return math32.Vector3{}
	}
	return *direction.ApplyMatrix4(&inverse)
}
