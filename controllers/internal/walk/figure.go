// Package walk moves a character's shape through the world: along walls, over
// steps, down slopes and out of overlaps. It knows positions, and no velocity.
package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Form is the capsule or the box.
type Form interface {
	// fit sizes the figure's volumes.
	fit(f *Figure)
	// stride tries a short move from the walker's feet.
	stride(w *Walker, st *stride, move geom.Vec)
	// skim is a shortcut to a stride, which gathers for itself and may fail.
	skim(w *Walker, st *stride, move geom.Vec) bool
	// sweep casts the body.
	sweep(w *Walker, feet, move geom.Vec) geom.Hit
	// bears reports whether the body, at feet, can rest on what it has hit.
	bears(w *Walker, feet geom.Vec, hit geom.Hit) bool
	// passes reports whether the feet take a piece that the body meets, so that it is no wall.
	passes(w *Walker, feet geom.Vec, hit geom.Hit) bool
	// skirt returns the short move from feet that takes the body round what it has hit, if that is only a lip.
	skirt(w *Walker, feet geom.Vec, hit geom.Hit) geom.Vec
	// clears reports whether the feet can make a level move without meeting a steep face of some pieces.
	clears(w *Walker, pieces geom.Pieces, feet, move geom.Vec) bool
	// overhang returns how far the feet are from standing on a piece, and the level way back.
	overhang(w *Walker, p *geom.Piece, feet geom.Vec) (distance float64, back geom.Vec)
	// reach returns what a stride looks at beyond the body, in metres.
	reach(w *Walker) (around, below float64)
}

// Figure is a character's shape and place, as it and its neighbours see them.
type Figure struct {
	// Place and Previous are where the feet are, and were a tick ago.
	Place, Previous geom.Vec
	// Ahead is a move that it is about to make, of which its neighbours take account.
	Ahead geom.Vec
	// Intent is the velocity that it has planned for this tick.
	Intent geom.Vec
	Form   Form
	Rules  *motor.Rules
	// Body is what collides with scenery: the box, or the capsule above its leg. Its centre is Rise above the feet.
	Body   geom.Volume
	Rise   float64
	leg    float64 // m
	up     geom.Vec
	height float64  // m
	extent geom.Vec // half the box around the whole
	// Firm says that another can stand on it. None can on one in free flight.
	Firm  bool
	Actor *sim.Actor
}

// Fit sizes the figure to a height and a way up, and returns its whole volume, feet to head.
func (f *Figure) Fit(up geom.Vec, height float64) (whole geom.Volume) {
	f.up, f.height = up, height
	f.Form.fit(f)
	f.extent = f.whole().Extent()
	return f.whole()
}

func (f *Figure) whole() geom.Volume {
	return geom.Volume{Half: f.Body.Half.Step(f.up, f.leg/2), Radius: f.Body.Radius}
}

// touches reports whether the box around the whole, with the feet at a place, touches another.
func (f *Figure) touches(feet, center, half geom.Vec) bool {
	room := f.extent.Add(half).Sub(feet.Step(f.up, f.height/2).Sub(center).Abs())
	return int64(math.Float64bits(room.X)|math.Float64bits(room.Y)|math.Float64bits(room.Z)) >= 0 // one branch on three signs
}

// center returns that of the body, with the feet at a place.
func (f *Figure) center(feet geom.Vec) geom.Vec { return feet.Step(f.up, f.Rise) }

// extentAlong returns how far a volume reaches from its centre along a unit vector.
func extentAlong(v geom.Volume, way geom.Vec) float64 {
	if v.Radius > 0 {
		return math.Abs(v.Half.Dot(way)) + v.Radius
	}
	return v.Half.Dot(way.Abs())
}

// halfWidth is that of the body, which is less than the settings ask if it is short.
func (f *Figure) halfWidth() float64 {
	if f.Body.Radius > 0 {
		return f.Body.Radius
	}
	return f.Body.Half.X
}
