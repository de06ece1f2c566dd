package contact

import (
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// A floor of tiles, blocks or triangles is full of edges and sides that would trip what slides
// over it. So the nearest pieces lead: each sets a plane, and a piece that lies wholly
// behind a leader's plane takes that normal in place of its own.

// leader is a piece that lies behind no other's plane.
type leader struct {
	separation
	piece int
	// level is how far the piece reaches along the normal, and near is where the body begins.
	level, near float64
}

func (f *Finder) lead(l *leader, other convex) {
	l.level, l.near = other.reach(l.normal), -f.own.reach(l.normal.Neg())
}

// leaderOf returns the nearest leader that a piece lies behind, or nil, and how far the piece reaches along its normal.
func (f *Finder) leaderOf(other convex) (*leader, float64) {
	for i := range f.leaders {
		if l, level := &f.leaders[i], other.reach(f.leaders[i].normal); level < l.level+flush {
			return l, level
		}
	}
	return nil, 0
}

// elect finds the leaders, nearest first, and lists the other pieces that may be within reach.
func (f *Finder) elect() {
	f.leaders, f.followers = f.leaders[:0], f.followers[:0]
	var next leader
	for i := range f.query.Pieces {
		if f.query.Pieces[i].Skip {
			continue
		}
		other := f.piece(i)
		rival, level := f.leaderOf(other)
		if rival != nil && (rival.onFace || level < rival.level-flush) {
			f.followers = append(f.followers, i)
			continue
		}
		if !f.separate(&next.separation, other) {
			continue
		}
		if rival != nil && rival.gap <= next.gap {
			f.followers = append(f.followers, i)
			continue
		}
		next.piece = i
		f.lead(&next, other)
		f.seat(&next)
	}
	for i := range f.leaders {
		if l := &f.leaders[i]; len(f.leaders) > 1 && f.skirt(&l.separation, f.piece(l.piece)) {
			f.lead(l, f.piece(l.piece))
		}
	}
}

// seat adds a leader, and makes followers of those that lie behind it or no longer fit.
func (f *Finder) seat(next *leader) {
	kept, place := 0, 0
	for i := range f.leaders {
		l := &f.leaders[i]
		if f.piece(l.piece).reach(next.normal) < next.level+flush {
			f.followers = append(f.followers, l.piece)
			continue
		}
		if l.gap <= next.gap {
			place++
		}
		if kept != i {
			f.leaders[kept] = *l
		}
		kept++
	}
	if f.leaders = slices.Insert(f.leaders[:kept], place, *next); len(f.leaders) > mostLeaders {
		f.leaders, f.followers = f.leaders[:mostLeaders], append(f.followers, f.leaders[mostLeaders].piece)
	}
}

// skirt gives a piece the normal of its face, if the edge that it turns to the
// body lies in a nearer leader's plane: the foot of a ramp is no wall. It reports whether it did.
func (f *Finder) skirt(s *separation, other convex) bool {
	const lean = 0.01 // toward the leader's normal, so that a wall shows its top edge
	for i := range f.leaders {
		l := &f.leaders[i]
		if l.gap >= s.gap || other.isRound() {
			break
		}
		if other.support(s.normal.Step(l.normal, lean).Unit()).Dot(l.normal) > l.level+flush {
			continue
		}
		face := other.faceNormal(s.normal.Add(l.normal).Unit())
		if face.Dot(s.normal) > 1-1e-10 {
			break
		}
		if gap := f.gapAlong(other, face); gap > min(s.gap, l.gap, 0)-flush {
			s.normal, s.onFace, s.witnessed = face, true, false
			return true
		}
	}
	return false
}

// mergeColumns joins the voxel columns that follow each other along Z, which leaves fewer pieces and seams.
func mergeColumns(pieces geom.Pieces) {
	const window = 4 // pieces to look back: a column may have several
	for i := range pieces {
		b := &pieces[i]
		for j := i - 1; j >= max(i-window, 0) && b.Kind == geom.BoxPiece && b.Cell != 0; j-- {
			if a := &pieces[j]; a.Kind == geom.BoxPiece && a.Cell == b.Cell && a.Owner == b.Owner && !a.Skip && continues(&a.Bounds, &b.Bounds) {
				b.Bounds.Min, a.Skip = a.Bounds.Min, true
				break
			}
		}
	}
}

// continues reports whether b starts along Z where a ends, with the same cross-section.
func continues(a, b *geom.Box) bool {
	return a.Max.Z == b.Min.Z && a.Max.Y == b.Max.Y && a.Min.Y == b.Min.Y && a.Min.X == b.Min.X && a.Max.X == b.Max.X
}
