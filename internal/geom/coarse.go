package geom

import "math"

// Coarse is a box in float32, rounded outward: half the memory to walk through.
type Coarse struct{ Low, High [3]float32 }

// Set makes c cover b.
func (c *Coarse) Set(b *Box) {
	c.Low[0], c.Low[1], c.Low[2] = roundDown(b.Min.X), roundDown(b.Min.Y), roundDown(b.Min.Z)
	c.High[0], c.High[1], c.High[2] = -roundDown(-b.Max.X), -roundDown(-b.Max.Y), -roundDown(-b.Max.Z)
}

func roundDown(x float64) float32 { return float32(x - math.Abs(x)*0x1p-23 - 1e-30) }

// Touches reports whether two boxes overlap or meet.
func (c *Coarse) Touches(d *Coarse) bool {
	return bit(c.Low[0] <= d.High[0])&bit(c.High[0] >= d.Low[0])&bit(c.Low[2] <= d.High[2])&bit(c.High[2] >= d.Low[2]) != 0 &&
		c.Low[1] <= d.High[1] && c.High[1] >= d.Low[1]
}

// Holds reports whether b lies wholly in c.
func (c *Coarse) Holds(b *Box) bool {
	return float64(c.Low[0]) <= b.Min.X && float64(c.High[0]) >= b.Max.X && float64(c.Low[2]) <= b.Min.Z &&
		float64(c.High[2]) >= b.Max.Z && float64(c.Low[1]) <= b.Min.Y && float64(c.High[1]) >= b.Max.Y
}

// bit lets several comparisons share one branch. Each alone is as hard to predict as all together.
func bit(holds bool) uint8 {
	if holds {
		return 1
	}
	return 0
}

// Box returns c in float64.
func (c *Coarse) Box() Box {
	return Box{
		Vec{float64(c.Low[0]), float64(c.Low[1]), float64(c.Low[2])},
		Vec{float64(c.High[0]), float64(c.High[1]), float64(c.High[2])},
	}
}
