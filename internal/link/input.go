package link

import (
	"fmt"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// MaxImpulse bounds impulses (N·s) and forces (N).
const MaxImpulse = 1e15

// Vector checks and converts a vector that a game passes in.
func Vector(name string, v math32.Vector3, limit float64) (geom.Vec, error) {
	wide := geom.Widen(v)
	if !wide.Within(limit) {
		return geom.Vec{}, fmt.Errorf("the %s is %v: each coordinate must be a number within ±%g", name, v, limit)
	}
	return wide, nil
}

// Take is Vector for a method of a component, which must be in the world.
func (c *Component) Take(name string, v math32.Vector3, limit float64) (geom.Vec, error) {
	if err := c.Check(); err != nil {
		return geom.Vec{}, err
	}
	return Vector(name, v, limit)
}

// Rotation checks and converts a rotation that a game passes in, of any length. The zero Quaternion stands for another.
func Rotation(q math32.Quaternion, zero geom.Quat) (geom.Quat, error) {
	wide := geom.Quat{X: float64(q.X), Y: float64(q.Y), Z: float64(q.Z), W: float64(q.W)}
	switch size := wide.Dot(wide); {
	case size == 0:
		return zero, nil
	case size-size != 0:
		return zero, fmt.Errorf("the rotation is %v: it must be finite", q)
	}
	return wide.Unit(), nil
}
