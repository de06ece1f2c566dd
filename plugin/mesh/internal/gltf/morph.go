package gltf

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// morph moves the vertices and turns the normals by the shape keys, as they
// were set on export.
func (r *reader) morph(part *mesh.Part, used []uint32, targets []gltf.PrimitiveAttributes, weights []float64, vertices int) error {
	turned := false
	for i, weight := range weights[:min(len(weights), len(targets))] {
		if weight == 0 {
			continue
		}
		a := attributes{reader: r, indices: targets[i], count: vertices}
		offsets, turns := a.get(gltf.POSITION, 3), a.get(gltf.NORMAL, 3)
		if a.err != nil {
			return a.err
		}
		if err := r.spend(len(used)); err != nil {
			return err
		}
		for k, offset := range gather(offsets, used, mgl64.Vec4.Vec3) {
			part.Vertices[k] = part.Vertices[k].Add(offset.Mul(weight))
		}
		if turns != nil && part.Normals != nil {
			turned = true
			for k, turn := range gather(turns, used, mgl64.Vec4.Vec3) {
				part.Normals[k] = part.Normals[k].Add(mgl32.Vec3{float32(turn[0]), float32(turn[1]), float32(turn[2])}.Mul(float32(weight)))
			}
		}
	}
	if turned {
		for k, n := range part.Normals {
			part.Normals[k] = normal(mgl64.Vec4{float64(n[0]), float64(n[1]), float64(n[2])})
		}
	}
	return nil
}
