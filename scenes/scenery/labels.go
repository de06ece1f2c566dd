package scenery

import (
	"image"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/texture"

	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
)

// Distances from the eye, in metres.
const (
	labelNear  = 1.5 // nearer, a label would only block the view
	hintsReach = 14
	labelReach = 30
	labelFade  = 3
)

const (
	// pixelAngle is how large a label's pixel looks, in radians. A label keeps
	// that size until hintsReach, and shrinks as any object does from there on.
	pixelAngle = 0.00125
	// paintsAFrame keeps a field of labels from stalling one frame.
	paintsAFrame = 32
)

// labels paints each label when the eye comes near, and frees it again.
type labels struct {
	all     []*label
	focus   *label
	painter labelPainter
	texts   map[string][]string // split into lines, once for all copies
	layout
}

// A label is a picture of text that faces the eye.
type label struct {
	graphic.Graphic
	entity   *livescene.Entity
	lines    []string
	material *material.Material
	picture  *texture.Texture2D
	shown    int // lines in the picture
	wanted   int // lines that there is room for
	sizes    [2]image.Point

	direction math32.Vector3 // from the eye
	distance  float32

	values                 [2]math32.Vector4
	projectionAt, valuesAt gls.Uniform
}

// note returns the label to hang under an entity's node, or nil.
func (ls *labels) note(e *livescene.Entity) *label {
	lines, known := ls.texts[e.Doc.Label]
	if !known {
		lines = linesOf(e.Doc.Label)
		ls.texts[e.Doc.Label] = lines
	}
	if len(lines) == 0 {
		return nil
	}
	l := &label{entity: e, lines: lines, material: newUnlit("label", true)}
	l.Init(l, newSquare(), gls.TRIANGLES)
	l.AddMaterial(l, l.material, 0, 0)
	l.SetCullable(false)
	l.SetVisible(false)
	l.SetRenderOrder(labelOrder)
	if c := e.Doc.Controller; c != nil {
		l.SetPositionY(float32(c.Height) + 0.5)
	}
	l.projectionAt.Init("Projection")
	l.valuesAt.Init("Label")
	ls.all = append(ls.all, l)
	return l
}

// update takes the direction that the eye looks in, or zero if that is unknown.
func (ls *labels) update(eye, forward math32.Vector3) {
	ls.chooseFocus(eye, forward)
	ls.arrange()
	paints := 0
	for _, l := range ls.all {
		switch wanted := l.wanted; {
		case wanted == l.shown:
		case wanted == 0:
			l.show(nil, 0)
		case paints < paintsAFrame:
			paints++
			l.show(ls.painter.paint(l.lines[:wanted]), wanted)
		}
	}
}

// chooseFocus picks the one label that shows its hints: of those in reach, the
// one most straight ahead. Several at once would cover each other.
func (ls *labels) chooseFocus(eye, forward math32.Vector3) {
	last, best := ls.focus, -math32.Infinity
	ls.focus = nil
	for _, l := range ls.all {
		l.direction = offset(placeOf(l.entity.Node), eye, -1)
		l.distance = l.direction.Length()
		l.direction.Normalize()
		score, reach := l.direction.Dot(&forward)-l.distance/100, float32(hintsReach)
		if l == last { // so that it does not flicker at a border
			score, reach = score+0.02, reach+1
		}
		if len(l.lines) > 1 && l.distance < reach && score > best && l.entity.InScene() {
			ls.focus, best = l, score
		}
	}
}

// size returns that of the picture of the title, or of all lines.
func (l *label) size(painter *labelPainter, lines int) image.Point {
	size := &l.sizes[min(lines-1, 1)]
	if *size == (image.Point{}) {
		*size = painter.measure(l.lines[:lines])
	}
	return *size
}

// halfPixel returns half the side of a label's pixel, in metres, at a depth from the eye.
func halfPixel(depth float32) float32 { return pixelAngle * min(max(depth, 0), hintsReach) / 2 }

func (l *label) show(picture *image.NRGBA, lines int) {
	if l.picture != nil {
		l.material.RemoveTexture(l.picture)
		l.picture.Dispose()
	}
	l.picture, l.shown = nil, lines
	l.SetVisible(picture != nil)
	if picture != nil {
		l.picture = texture.NewTexture2DFromData(picture.Rect.Dx(), picture.Rect.Dy(), gls.RGBA, gls.UNSIGNED_BYTE, gls.RGBA8, picture.Pix)
		l.material.AddTexture(l.picture)
	}
}

func (l *label) RenderSetup(gs *gls.GLS, info *core.RenderInfo) {
	m := l.ModelViewMatrix()
	opacity := min(l.distance-labelNear, (labelReach-l.distance)/labelFade, 1)
	half := halfPixel(-m[14])
	l.values[0] = math32.Vector4{X: m[12], Y: m[13], Z: m[14], W: max(opacity, 0)}
	l.values[1] = math32.Vector4{X: half * float32(l.picture.Width()), Y: half * float32(l.picture.Height())}
	gs.UniformMatrix4fv(l.projectionAt.Location(gs), 1, false, &info.ProjMatrix[0])
	gs.Uniform4fv(l.valuesAt.Location(gs), int32(len(l.values)), &l.values[0].X)
}
