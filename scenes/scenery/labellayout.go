package scenery

import (
	"cmp"
	"image"
	"slices"

	"github.com/g3n/engine/math32"
)

const (
	// maxLabels bounds how many have a picture at once, at up to 3 MB each.
	maxLabels = 64
	// elbowRoom, in radians, is what a label needs around it to appear, so that it does not flicker.
	elbowRoom = 0.015
)

// A patch is a rectangle as the eye sees it, on a plane 1 m ahead.
type patch struct{ centre, half math32.Vector2 }

func (p patch) meets(q patch) bool {
	return math32.Abs(p.centre.X-q.centre.X) < p.half.X+q.half.X && math32.Abs(p.centre.Y-q.centre.Y) < p.half.Y+q.half.Y
}

// layout decides which labels have room in the picture.
type layout struct {
	toView *math32.Matrix4 // nil while the view is unknown
	taken  []patch
	near   []*label
}

// A Lens is any of g3n's cameras. Their own package would link a window system.
type Lens interface {
	// ViewMatrix stores the transform from the world to the camera.
	ViewMatrix(*math32.Matrix4)
	// ProjMatrix stores the camera's projection.
	ProjMatrix(*math32.Matrix4)
}

// KeepLabelsClear tells the next [Scenery.Update] which camera draws the scene,
// and which rectangles of its picture are covered, as by a HUD. No label shows
// behind one. Both are in pixels, from the top left.
func (s *Scenery) KeepLabelsClear(lens Lens, picture image.Point, covered []image.Rectangle) {
	var projection, toView math32.Matrix4
	lens.ProjMatrix(&projection)
	lens.ViewMatrix(&toView)
	across, up := 1/(projection[0]*float32(picture.X)), 1/(projection[5]*float32(picture.Y))
	ls := s.labels
	ls.toView, ls.taken = &toView, ls.taken[:0]
	for _, r := range covered {
		twice := r.Min.Add(r.Max).Sub(picture) // from the picture's centre to its own
		ls.taken = append(ls.taken, patch{
			centre: math32.Vector2{X: float32(twice.X) * across, Y: -float32(twice.Y) * up},
			half:   math32.Vector2{X: float32(r.Dx()) * across, Y: float32(r.Dy()) * up},
		})
	}
}

// viewFrom returns the view matrix of a level camera.
func viewFrom(eye, forward, right math32.Vector3) *math32.Matrix4 {
	var up math32.Vector3
	up.CrossVectors(&right, &forward)
	return new(math32.Matrix4).Set(
		right.X, right.Y, right.Z, -right.Dot(&eye),
		up.X, up.Y, up.Z, -up.Dot(&eye),
		-forward.X, -forward.Y, -forward.Z, forward.Dot(&eye),
		0, 0, 0, 1)
}

// arrange sets how many lines each label should show. The focus has the first
// claim on room, and then the nearer.
func (ls *labels) arrange() {
	ls.near = ls.near[:0]
	for _, l := range ls.all {
		if l.wanted = 0; l.distance <= labelReach && l.distance > labelNear && l != ls.focus && l.entity.InScene() {
			ls.near = append(ls.near, l)
		}
	}
	slices.SortStableFunc(ls.near, func(a, b *label) int { return cmp.Compare(a.distance, b.distance) })
	if l := ls.focus; l != nil && !ls.place(l, len(l.lines)) {
		ls.place(l, 1)
	}
	for _, l := range ls.near[:min(len(ls.near), maxLabels-1)] {
		ls.place(l, 1)
	}
	ls.toView, ls.taken = nil, ls.taken[:0]
}

// place gives a label room for some lines, if there is any.
func (ls *labels) place(l *label, lines int) bool {
	var at math32.Vector3
	if ls.toView != nil {
		at = inWorld(l.Position(), l.entity.Node)
		at.ApplyMatrix4(ls.toView)
	}
	if depth := -at.Z; depth > 0 {
		size, half := l.size(&ls.painter, lines), halfPixel(depth)/depth
		p := patch{math32.Vector2{X: at.X / depth, Y: at.Y / depth}, math32.Vector2{X: half * float32(size.X), Y: half * float32(size.Y)}}
		needed := p
		if lines > l.shown {
			needed.half.AddScalar(elbowRoom)
		}
		if slices.ContainsFunc(ls.taken, needed.meets) {
			return false
		}
		ls.taken = append(ls.taken, p)
	}
	l.wanted = lines
	return true
}
