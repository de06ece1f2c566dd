package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/srgb"
)

// attributes fetches accessors that must be of one length, and keeps the first error.
type attributes struct {
	reader   *reader
	indices  gltf.PrimitiveAttributes
	unpacked map[string]*accessor // those that Draco held
	count    int                  // none until the first is fetched
	err      error
}

// get returns nil for an attribute that is absent, and after an error.
func (a *attributes) get(name string, widths ...int) *accessor {
	index, ok := a.indices[name]
	if !ok || a.err != nil {
		return nil
	}
	var err error
	list := a.unpacked[name]
	if list == nil {
		list, err = a.reader.accessor(index, widths...)
	} else if !slices.Contains(widths, list.width) {
		err = damaged("its Draco data has %d numbers in each entry of %s", list.width, name)
	}
	if err == nil && a.count != none && list.count < a.count {
		err = damaged("accessor %d has %d of the %d entries that %s needs", index, list.count, a.count, name)
	}
	if a.err = err; err != nil {
		return nil
	}
	if a.count == none {
		a.count = list.count
	}
	return list
}

// triangleCount is how many triangles so many corners make; points and lines make none.
func triangleCount(mode gltf.PrimitiveMode, corners int) int {
	switch mode {
	case gltf.PrimitiveTriangles:
		return corners / 3
	case gltf.PrimitiveTriangleStrip, gltf.PrimitiveTriangleFan:
		return max(corners-2, 0)
	}
	return 0
}

func (r *reader) countTriangles(index int) (total float64, err error) {
	source, err := entry(r.doc.Meshes, index, "mesh")
	if err != nil {
		return 0, err
	}
	for _, primitive := range source.Primitives {
		if primitive == nil {
			return 0, damaged("a primitive of mesh %d is null", index)
		}
		claimed, err := r.claimedTriangles(primitive)
		if err != nil {
			return 0, err
		}
		total += float64(claimed)
	}
	return total, nil
}

// claimedTriangles counts from the document alone.
func (r *reader) claimedTriangles(primitive *gltf.Primitive) (int, error) {
	corners, ok := primitive.Attributes[gltf.POSITION]
	if !ok {
		return 0, nil
	}
	if primitive.Indices != nil {
		corners = *primitive.Indices
	}
	list, err := entry(r.doc.Accessors, corners, "accessor")
	if err != nil {
		return 0, err
	}
	if list.BufferView == nil && primitive.Extensions[draco] != nil && r.decoders.Draco == nil {
		return 0, needsDecoders(draco)
	}
	return triangleCount(primitive.Mode, max(list.Count, 0)), nil
}

// shapedMesh is a mesh with the weights that a node gives its shape keys.
type shapedMesh struct {
	index   int
	weights string // empty for the mesh's own
}

func (r *reader) partsOf(node *gltf.Node) ([]*mesh.Part, error) {
	key, weights := shapedMesh{index: *node.Mesh}, r.doc.Meshes[*node.Mesh].Weights
	if len(node.Weights) > 0 {
		key.weights, weights = fmt.Sprint(node.Weights), node.Weights
	}
	return once(&r.meshes, key, func(shapedMesh) ([]*mesh.Part, error) { return r.readMesh(key.index, weights) })
}

func (r *reader) readMesh(index int, morphWeights []float64) (parts []*mesh.Part, err error) {
	source := r.doc.Meshes[index]
	for _, primitive := range source.Primitives {
		part, err := r.readPrimitive(primitive, morphWeights)
		if err != nil {
			return nil, fmt.Errorf("mesh %d %.60q: %w", index, source.Name, err)
		}
		if part != nil {
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// readPrimitive returns nil for a primitive without triangles.
func (r *reader) readPrimitive(primitive *gltf.Primitive, morphWeights []float64) (*mesh.Part, error) {
	if claimed, err := r.claimedTriangles(primitive); claimed == 0 {
		return nil, err
	}
	a := &attributes{reader: r, indices: primitive.Attributes, count: none}
	var indices *accessor
	mode := primitive.Mode
	if primitive.Extensions[draco] != nil && r.decoders.Draco != nil {
		mode = gltf.PrimitiveTriangles
		indices, a.unpacked, a.err = r.unpackPrimitive(primitive)
	} else if primitive.Indices != nil {
		indices, a.err = r.accessor(*primitive.Indices, 1)
	}
	positions := a.get(gltf.POSITION, 3)
	if positions == nil {
		return nil, a.err
	}
	triangles, err := unroll(mode, indices, positions.count)
	if err != nil || len(triangles) == 0 {
		return nil, err
	}
	used := r.compact(triangles, positions.count)
	part := &mesh.Part{Mesh: mesh.Mesh{Triangles: triangles, Vertices: gather(positions, used, mgl64.Vec4.Vec3)}}
	part.Normals = gather(a.get(gltf.NORMAL, 3), used, normal)
	colors := a.get(gltf.COLOR_0, 3, 4)
	part.Colors = gather(colors, used, vertexColor)
	if part.Joints, part.Weights, err = r.influences(a, used); err != nil {
		return nil, err
	}
	if primitive.Material != nil {
		look, err := once(&r.materials, *primitive.Material, r.readMaterial)
		if err != nil {
			return nil, err
		}
		if part.Material = &look.Material; look.Texture != nil || look.TransmissionMap != nil {
			part.UVs = gather(a.get(fmt.Sprint("TEXCOORD_", look.uvSet), 2), used, look.uv)
		}
		if colors != nil && colors.width == 4 && (look.Cutout || look.Translucent) {
			part.Alphas = gather(colors, used, func(v mgl64.Vec4) float32 { return float32(unit(v[3])) })
		}
	}
	if a.err != nil {
		return nil, a.err
	}
	return part, r.morph(part, used, primitive.Targets, morphWeights, positions.count)
}

// unroll returns the triangles of a list, strip or fan. Its indices may be nil.
func unroll(mode gltf.PrimitiveMode, indices *accessor, vertices int) ([][3]uint32, error) {
	corners := vertices
	if indices != nil {
		corners = indices.count
	}
	triangles := make([][3]uint32, triangleCount(mode, corners))
	for i := range triangles {
		places := [3]int{3 * i, 3*i + 1, 3*i + 2}
		if mode == gltf.PrimitiveTriangleStrip {
			places = [3]int{i, i + 1 + i%2, i + 2 - i%2}
		} else if mode == gltf.PrimitiveTriangleFan {
			places = [3]int{0, i + 1, i + 2}
		}
		for k, place := range places {
			vertex := float64(place)
			if indices != nil {
				vertex = indices.at(place)[0]
			}
			if !(vertex >= 0 && vertex < float64(vertices)) {
				return nil, damaged("a triangle uses vertex %.0f of %d", vertex, vertices)
			}
			triangles[i][k] = uint32(vertex)
		}
	}
	return triangles, nil
}

// compact renumbers the triangles' vertices from 0 and returns their old
// numbers. Many primitives may share one long list, each using little of it.
func (r *reader) compact(triangles [][3]uint32, vertices int) []uint32 {
	if len(r.renumbered) < vertices {
		r.renumbered = make([]uint32, max(vertices, 2*len(r.renumbered)))
	}
	used := make([]uint32, 0, min(vertices, 3*len(triangles)))
	for i := range triangles {
		for k, old := range triangles[i] {
			if r.renumbered[old] == 0 {
				used = append(used, old)
				r.renumbered[old] = uint32(len(used))
			}
			triangles[i][k] = r.renumbered[old] - 1
		}
	}
	for _, old := range used {
		r.renumbered[old] = 0
	}
	return used
}

// gather converts the used entries of a list, which may be nil.
func gather[T any](list *accessor, used []uint32, convert func(mgl64.Vec4) T) []T {
	if list == nil {
		return nil
	}
	values := make([]T, len(used))
	for i, index := range used {
		values[i] = convert(list.at(int(index)))
	}
	return values
}

func normal(v mgl64.Vec4) mgl32.Vec3 {
	length := math.Sqrt(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])
	if length == 0 || !finite(length) {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(v[0] / length), float32(v[1] / length), float32(v[2] / length)}
}

func vertexColor(v mgl64.Vec4) mgl32.Vec3 {
	return mgl32.Vec3{float32(srgb.FromLinear(v[0])), float32(srgb.FromLinear(v[1])), float32(srgb.FromLinear(v[2]))}
}
