package geom

import "math"

// Box is an axis-aligned box.
type Box struct{ Min, Max Vec }

// NoBox returns the box that holds nothing, to grow others from.
func NoBox() Box { return Box{Splat(math.Inf(1)), Splat(math.Inf(-1))} }

// Around returns the box with the given centre and half size.
func Around(center, half Vec) Box { return Box{center.Sub(half), center.Add(half)} }

// Set is Around in place. Go copies a Box through memory, which stalls the paths that run for every character.
func (b *Box) Set(center, half Vec) { b.Min, b.Max = center.Sub(half), center.Add(half) }

// SetSwept makes b the box that one with the given centre and half size passes through on a move.
func (b *Box) SetSwept(center, half, move Vec) {
	b.Set(center.Step(move, 0.5), half.Step(move.Abs(), 0.5))
}

// BoxOf returns the box around points.
func BoxOf(points []Vec) Box {
	b := NoBox()
	for _, p := range points {
		b = Box{b.Min.Min(p), b.Max.Max(p)}
	}
	return b
}

func (b Box) Center() Vec      { return b.Min.Add(b.Max).Scale(0.5) }
func (b Box) Half() Vec        { return b.Max.Sub(b.Min).Scale(0.5) }
func (b Box) Union(c Box) Box  { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }
func (b Box) Moved(by Vec) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Grown returns b with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{b.Min.Sub(Splat(margin)), b.Max.Add(Splat(margin))}
}

// Swept returns the box that b passes through on a move.
func (b Box) Swept(move Vec) Box { return Box{b.Min.Add(move.Min(Vec{})), b.Max.Add(move.Max(Vec{}))} }

// Nearest returns the point of b that is nearest to p.
func (b Box) Nearest(p Vec) Vec { return p.Max(b.Min).Min(b.Max) }

// Touches reports whether two boxes overlap or meet.
func (b *Box) Touches(c *Box) bool {
	return b.Min.X <= c.Max.X && b.Max.X >= c.Min.X && b.Min.Z <= c.Max.Z && b.Max.Z >= c.Min.Z &&
		b.Min.Y <= c.Max.Y && b.Max.Y >= c.Min.Y
}

// Meets is Touches as 1 or 0, with no branch.
func (b *Box) Meets(c *Box) int {
	return int(bit(b.Min.X <= c.Max.X) & bit(b.Max.X >= c.Min.X) & bit(b.Min.Z <= c.Max.Z) & bit(b.Max.Z >= c.Min.Z) &
		bit(b.Min.Y <= c.Max.Y) & bit(b.Max.Y >= c.Min.Y))
}

// Holds reports whether c lies wholly in b.
func (b *Box) Holds(c *Box) bool {
	return b.Min.X <= c.Min.X && b.Max.X >= c.Max.X && b.Min.Z <= c.Min.Z && b.Max.Z >= c.Max.Z &&
		b.Min.Y <= c.Min.Y && b.Max.Y >= c.Max.Y
}

// Corner returns one of the eight corners: bits 0, 1 and 2 of i choose Max along X, Y and Z.
func (b Box) Corner(i int) Vec {
	corner := b.Min
	if i&1 != 0 {
		corner.X = b.Max.X
	}
	if i&2 != 0 {
		corner.Y = b.Max.Y
	}
	if i&4 != 0 {
		corner.Z = b.Max.Z
	}
	return corner
}

// Span returns the shares of a move from a point between which it is in b.
// It misses b if enter > exit.
func (b Box) Span(from, move Vec) (enter, exit float64) {
	enter, exit = 0, 1
	for axis := range 3 {
		low, high, rate := b.Min.Axis(axis)-from.Axis(axis), b.Max.Axis(axis)-from.Axis(axis), move.Axis(axis)
		if rate == 0 {
			if low > 0 || high < 0 {
				return 1, 0
			}
			continue
		}
		enter, exit = max(enter, min(low/rate, high/rate)), min(exit, max(low/rate, high/rate))
	}
	return enter, exit
}

// Placed returns the box around b at a pose.
func (b Box) Placed(p Pose) Box {
	if p.Rot == NoTurn() {
		return b.Moved(p.Pos)
	}
	return Around(p.Apply(b.Center()), p.Rot.Extent(b.Half()))
}
