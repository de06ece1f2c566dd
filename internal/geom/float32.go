package geom

import (
	"math"

	"github.com/g3n/engine/math32"
)

// Limits of the simulation. Inside them, a float64 resolves Graze a thousandfold.
const (
	MaxCoordinate = 1e8 // m
	MaxSpeed      = 1e4 // m/s
)

// Widen converts one of g3n's vectors to the short decimals that it was most
// likely typed as: 0.3 stays 0.3, and does not become 0.30000001.
func Widen(v math32.Vector3) Vec { return Vec{WidenFloat(v.X), WidenFloat(v.Y), WidenFloat(v.Z)} }

// WidenFloat is Widen for one number.
func WidenFloat(f float32) float64 {
	for scale := 1.0; scale <= 1e6; scale *= 100 {
		if short := math.RoundToEven(float64(f)*scale) / scale; float32(short) == f {
			return short
		}
	}
	return float64(f)
}

// From32 converts one of g3n's vectors as it is.
func From32(v math32.Vector3) Vec { return Vec{float64(v.X), float64(v.Y), float64(v.Z)} }

// Narrow converts to one of g3n's vectors.
func (a Vec) Narrow() math32.Vector3 {
	return math32.Vector3{X: float32(a.X), Y: float32(a.Y), Z: float32(a.Z)}
}
