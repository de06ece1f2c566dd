package voxel

import "github.com/go-gl/mathgl/mgl64"

// Near returns a [StreamSettings.Around] that follows some characters or bodies.
func Near(movers ...interface {
	State() (position, velocity mgl64.Vec3)
}) func() []mgl64.Vec3 {
	return func() []mgl64.Vec3 {
		points := make([]mgl64.Vec3, len(movers))
		for i, m := range movers {
			points[i], _ = m.State()
		}
		return points
	}
}
