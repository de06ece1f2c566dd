package geom

import "math"

// Graze is how deep, in metres, a cast may brush past a piece without hitting
// it. Without it, every seam between tiles or triangles would be a wall.
const Graze = 1e-4

// Kind tells the forms of a piece apart.
type Kind uint8

const (
	BoxPiece      Kind = iota // Bounds itself
	TrianglePiece             // corners A, B and C
	HullPiece                 // Hull, moved by A
	RoundPiece                // the segment from A to B, thickened by the radius C.X
)

// Piece is a convex part of the world, in world space. Every collider is
// handed to the casts as pieces.
type Piece struct {
	Bounds Box
	Kind   Kind
	// Skip takes the piece out of the casts over a list.
	Skip bool
	// Cell is the voxel that the piece came from, if any.
	Cell uint16
	// Owner is for the list's maker: it says whose piece this is.
	Owner   int32
	Hull    *Hull
	A, B, C Vec
}

// Pieces is a list that is filled again and again without allocating.
type Pieces []Piece

// Add appends a piece and returns it for the caller to shape. Fields that its
// kind does not use keep old values, since clearing them costs more than a cast.
func (list *Pieces) Add(kind Kind, owner int32, cell uint16) *Piece {
	n := len(*list)
	if n == cap(*list) {
		*list = append(*list, Piece{})
	}
	*list = (*list)[:n+1]
	p := &(*list)[n]
	p.Kind, p.Skip, p.Cell, p.Owner = kind, false, cell, owner
	return p
}

// SetTriangle shapes a TrianglePiece.
func (p *Piece) SetTriangle(a, b, c Vec) {
	p.A, p.B, p.C = a, b, c
	p.Bounds.Min, p.Bounds.Max = a.Min(b).Min(c), a.Max(b).Max(c)
}

// SetHull shapes a HullPiece.
func (p *Piece) SetHull(h *Hull, offset Vec) {
	p.Hull, p.A, p.Bounds = h, offset, h.Bounds.Moved(offset)
}

// SetRound shapes a RoundPiece.
func (p *Piece) SetRound(a, b Vec, radius float64) {
	p.A, p.B, p.C.X = a, b, radius
	p.Bounds.Min, p.Bounds.Max = a.Min(b).Sub(Splat(radius)), a.Max(b).Add(Splat(radius))
}

// Radius is the thickness around the piece's core: zero unless it is round.
func (p *Piece) Radius() float64 {
	if p.Kind == RoundPiece {
		return p.C.X
	}
	return 0
}

// Support returns a point of the piece's core that lies furthest along d.
func (p *Piece) Support(d Vec) Vec {
	switch p.Kind {
	case BoxPiece:
		corner := p.Bounds.Min
		if d.X > 0 {
			corner.X = p.Bounds.Max.X
		}
		if d.Y > 0 {
			corner.Y = p.Bounds.Max.Y
		}
		if d.Z > 0 {
			corner.Z = p.Bounds.Max.Z
		}
		return corner
	case HullPiece:
		return p.Hull.support(d).Add(p.A)
	}
	best := p.A
	if p.B.Sub(best).Dot(d) > 0 {
		best = p.B
	}
	if p.Kind == TrianglePiece && p.C.Sub(best).Dot(d) > 0 {
		best = p.C
	}
	return best
}

// Reach returns how far the piece extends along the unit vector d.
func (p *Piece) Reach(d Vec) float64 { return p.Support(d).Dot(d) + p.Radius() }

// FaceNormal returns the normal of the face that points most nearly along the unit vector d.
func (p *Piece) FaceNormal(d Vec) Vec {
	switch p.Kind {
	case BoxPiece:
		axis := longestAxis(d.Abs())
		return AlongAxis(axis, math.Copysign(1, d.Axis(axis)))
	case TrianglePiece:
		n := p.B.Sub(p.A).Cross(p.C.Sub(p.A)).Unit()
		if n.Dot(d) < 0 {
			return n.Neg()
		}
		return n
	case HullPiece:
		return p.Hull.planes[p.Hull.faceToward(d)].normal
	}
	return d
}

// IsFace reports whether a contact normal belongs to a face, not to an edge or a corner.
func (p *Piece) IsFace(normal Vec) bool { return p.FaceNormal(normal).Dot(normal) > 1-1e-10 }

// AppendFace appends the corners, in order, of the face that points most
// nearly along the unit vector d. A round piece gives a line or a point.
func (p *Piece) AppendFace(dst []Vec, d Vec) []Vec {
	switch p.Kind {
	case BoxPiece:
		axis := longestAxis(d.Abs())
		first, u, v := 0, 1<<((axis+1)%3), 1<<((axis+2)%3)
		if d.Axis(axis) > 0 {
			first = 1 << axis
		}
		b := p.Bounds
		return append(dst, b.Corner(first), b.Corner(first|u), b.Corner(first|u|v), b.Corner(first|v))
	case TrianglePiece:
		return append(dst, p.A, p.B, p.C)
	case HullPiece:
		for _, i := range p.Hull.Faces[p.Hull.faceToward(d)] {
			dst = append(dst, p.Hull.Vertices[i].Add(p.A))
		}
		return dst
	}
	if p.A != p.B {
		dst = append(dst, p.A.Step(d, p.C.X))
	}
	return append(dst, p.B.Step(d, p.C.X))
}

// AppendCore appends the points whose hull is the piece's core.
func (p *Piece) AppendCore(dst []Vec) []Vec {
	switch p.Kind {
	case BoxPiece:
		for i := range 8 {
			dst = append(dst, p.Bounds.Corner(i))
		}
		return dst
	case TrianglePiece:
		return append(dst, p.A, p.B, p.C)
	case HullPiece:
		for _, v := range p.Hull.Vertices {
			dst = append(dst, v.Add(p.A))
		}
		return dst
	}
	return append(dst, p.A, p.B)
}

func longestAxis(v Vec) int {
	switch {
	case v.Y >= v.X && v.Y >= v.Z:
		return 1
	case v.X >= v.Z:
		return 0
	}
	return 2
}
