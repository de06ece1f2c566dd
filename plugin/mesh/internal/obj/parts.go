package obj

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// maxSearch bounds the search for an equal vertex, so that the tip of a cone
// with a million normals costs no more than any other corner.
const maxSearch = 8

// welder gives equal corners of a material's faces the same vertex.
type welder struct {
	newest []int32 // for each position, its last use, counted from 1
	uses   []use
}

// use is a vertex of a part.
type use struct {
	corner
	material int32
	index    uint32
	earlier  int32 // the use before it of the same position, counted from 1
}

// parts returns the faces as triangles, in one part for each material.
func (f *file) parts() ([]*mesh.Part, error) {
	parts := f.emptyParts()
	sizes := make([]uint32, len(parts))
	w := welder{newest: make([]int32, len(f.positions)), uses: make([]use, 0, len(f.positions))}
	clip := newClipper(len(f.corners))
	var outline []mgl64.Vec3
	var indices []uint32
	corners := f.corners
	for _, face := range f.faces {
		outline, indices = outline[:0], indices[:0]
		for _, c := range corners[:face.count] {
			if int(c.position) >= len(f.positions) {
				err := fmt.Errorf("a face uses vertex %d, but the file has only %d", c.position+1, len(f.positions))
				return nil, &LineError{int(face.line), err}
			}
			outline = append(outline, f.positions[c.position])
			indices = append(indices, w.vertex(c, face.material, &sizes[face.material]))
		}
		corners = corners[face.count:]
		part := &parts[face.material]
		var err error
		if part.Triangles, err = clip.appendTriangles(part.Triangles, outline, indices); err != nil {
			return nil, &LineError{int(face.line), err}
		}
	}
	for _, u := range w.uses {
		f.setVertex(&parts[u.material], sizes[u.material], u)
	}
	return f.dress(parts)
}

// emptyParts returns a part for each material, with room for its triangles.
func (f *file) emptyParts() []mesh.Part {
	counts := make([]int, len(f.materials)+1)
	for _, face := range f.faces {
		counts[face.material] += int(face.count) - 2
	}
	parts := make([]mesh.Part, len(counts))
	for i, count := range counts {
		parts[i].Triangles = make([][3]uint32, 0, count)
	}
	return parts
}

// vertex returns the corner's index in a part that has size vertices so far.
func (w *welder) vertex(c corner, material int32, size *uint32) uint32 {
	for at, tries := w.newest[c.position], 0; at > 0 && tries < maxSearch; tries++ {
		u := &w.uses[at-1]
		if u.corner == c && u.material == material {
			return u.index
		}
		at = u.earlier
	}
	w.uses = append(w.uses, use{c, material, *size, w.newest[c.position]})
	w.newest[c.position] = int32(len(w.uses))
	*size++
	return *size - 1
}

func (f *file) setVertex(part *mesh.Part, size uint32, u use) {
	set(&part.Vertices, size, u.index, f.positions[u.position])
	if u.uv != absent && int(u.uv) < len(f.uvs) {
		set(&part.UVs, size, u.index, f.uvs[u.uv])
	}
	if u.normal != absent && int(u.normal) < len(f.normals) {
		set(&part.Normals, size, u.index, f.normals[u.normal])
	}
	if int(u.position) < len(f.colors) {
		set(&part.Colors, size, u.index, f.colors[u.position])
	} else if len(f.colors) > 0 {
		set(&part.Colors, size, u.index, mgl32.Vec3{1, 1, 1})
	}
}

// set makes the list on first use, so that it stays empty if the file has none.
func set[T any](list *[]T, size, index uint32, value T) {
	if *list == nil {
		*list = make([]T, size)
	}
	(*list)[index] = value
}
