package view

import (
	"errors"
	"fmt"
	"math"

	"github.com/g3n/engine/geometry"

	"github.com/surefoot-go/surefoot/plugin"
)

// ShapeGeometry makes the geometry that draws one of package plugin's shapes,
// with positions and normals. It refuses any other shape, and one whose size is
// not finite and above zero.
func ShapeGeometry(shape plugin.Shape) (*geometry.Geometry, error) {
	switch s := shape.(type) {
	case plugin.Box:
		if sized(s.Size[:]...) {
			return newBox(s.Size), nil
		}
	case plugin.Sphere:
		if sized(s.Radius) {
			return newCapsule(s.Radius, 0), nil
		}
	case plugin.Capsule:
		if sized(s.Radius, s.Height) {
			return newCapsule(s.Radius, s.Height), nil
		}
	case plugin.Cylinder:
		if sized(s.Radius, s.Height) {
			return newCylinder(s.Radius, s.Height), nil
		}
	case plugin.Hull:
		surface, err := s.Mesh()
		if err != nil {
			return nil, err
		}
		return meshGeometry(surface), nil
	case plugin.Mesh:
		if s.Mesh == nil {
			return nil, errors.New("view: the mesh shape has no mesh")
		}
		return meshGeometry(s.Mesh), nil
	default:
		return nil, fmt.Errorf("view: cannot draw a %T; give a plugin.Box, Sphere, Capsule, Cylinder, Hull or Mesh", shape)
	}
	return nil, fmt.Errorf("view: cannot draw %T%v: its size must be finite and above zero", shape, shape)
}

func sized(lengths ...float64) bool {
	for _, length := range lengths {
		if !(length > 0) || math.IsInf(length, 0) {
			return false
		}
	}
	return true
}
