package contact

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/space"
)

// Part is a convex collider of a dynamic body.
type Part struct {
	*space.Collider
	// Native is its shape in Bullet, which lies around Center in the collider's frame.
	Native bindings.Shape
	Center geom.Vec
}

// Finder is one goroutine's working memory. Begin starts on two bodies, or on a
// body and the scenery; Collide takes each of the body's parts; AppendManifolds ends.
type Finder struct {
	Native *bindings.World

	approach Approach
	mutual   bool
	points   []candidate
	clusters []cluster

	part      Part
	own       convex
	ownPiece  geom.Piece
	query     *space.Query
	leaders   []leader
	followers []int

	aligned       geom.OrientedBox
	trimmed       geom.Piece
	window        window
	reach, least  float64
	face, ownFace []geom.Vec
	spare         [2][]geom.Vec
	cloud         []bindings.Vec
	group         []candidate
}

// Begin forgets the last points. With mutual, the other is a dynamic body too, so the grips and belts of both count.
func (f *Finder) Begin(approach Approach, mutual bool) {
	f.approach, f.mutual, f.points, f.clusters = approach, mutual, f.points[:0], f.clusters[:0]
}

// Collide finds the points of a part on the pieces of a gather, which must all move as one. It may change the pieces.
func (f *Finder) Collide(part Part, gathered *space.Query) {
	if len(gathered.Pieces) == 0 {
		return
	}
	part.Piece(&f.ownPiece, space.Bare)
	f.part, f.query, f.own, f.window.normal = part, gathered, convexOf(&f.ownPiece, part.Collider), geom.Vec{}
	if part.Shape.Type == bindings.Box {
		f.own.box = part.Frame()
	}
	mergeColumns(gathered.Pieces)
	f.elect()
	for i := range f.leaders {
		f.touch(f.leaders[i].piece, &f.leaders[i].separation)
	}
	for _, i := range f.followers {
		f.follow(i)
	}
}

func (f *Finder) piece(i int) convex {
	p := &f.query.Pieces[i]
	return convexOf(p, f.query.Owners[p.Owner])
}

// touch adds the points of a piece along its own normal.
func (f *Finder) touch(piece int, s *separation) {
	first, other := len(f.points), f.piece(piece)
	switch least := f.clip(other, s.normal, geom.Vec{}); {
	case s.witnessed && least > s.gap+missed:
		f.points = append(f.points, candidate{at: s.witness, gap: s.gap})
	case len(f.points) == first: // it is not over the face yet, but may be by the end of the tick
		if ahead := f.approach.Stride.Without(s.normal); ahead.Len2() > flush*flush {
			f.clip(other, s.normal, ahead)
		}
	}
	f.file(first, piece, s.normal)
}

// follow adds the points of a piece along its leader's normal. The leader that it first had may since have lost its place.
func (f *Finder) follow(piece int) {
	var s separation
	first, other := len(f.points), f.piece(piece)
	switch l, level := f.leaderOf(other); {
	case l == nil && f.separate(&s, other):
		f.skirt(&s, other)
		f.touch(piece, &s)
	case l != nil && l.near-level < f.approach.reach(l.normal):
		f.clip(other, l.normal, geom.Vec{})
		f.file(first, piece, l.normal)
	}
}

func (f *Finder) surfaceOf(piece int) Surface {
	p := &f.query.Pieces[piece]
	own, other := &f.part.Material, f.query.Owners[p.Owner].MaterialAt(p.Cell)
	if f.mutual {
		other.Grip, other.Belt = min(other.Grip, own.Grip), other.Belt.Sub(own.Belt)
	}
	return Surface{math.Sqrt(own.Friction*other.Friction) * min(other.Grip, 1), max(own.Restitution, other.Restitution), other.Belt}
}
