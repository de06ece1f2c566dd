package view

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/view/internal/mesher"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// A chunk holds the meshes of one chunk of the grid; either may be nil.
type chunk struct {
	solid, seeThrough *chunkMesh
	vertices          int
}

// A chunkMesh borrows its terrain's material. Its vertices count cells from the chunk's corner.
type chunkMesh struct {
	graphic.Graphic
	terrain *Terrain
	corner  mgl64.Vec3 // in the grid's space
}

// RenderSetup is called by g3n's renderer before each draw.
func (m *chunkMesh) RenderSetup(gs *gls.GLS, info *core.RenderInfo) {
	t, view := m.terrain, &info.ViewMatrix
	t.matrices = [2]math32.Matrix4{m.modelView(*view), info.ProjMatrix}
	gs.UniformMatrix4fv(t.placement.Location(gs), int32(len(t.matrices)), false, &t.matrices[0][0])
	gs.Uniform3f(t.up.Location(gs), view[4], view[5], view[6])
}

// Dispose frees the geometry alone, and may be repeated: DisposeChildren calls
// it before the terrain's own Dispose does.
func (m *chunkMesh) Dispose() { m.GetGeometry().Dispose() }

func (t *Terrain) build(cell voxel.Cell) {
	t.mesher.Light = t.light
	t.mesher.Build(cell)
	var c chunk
	if old := t.chunks[cell]; old != nil {
		c = *old
	}
	t.vertices -= c.vertices
	c.vertices = (len(t.mesher.Solid.Vertices) + len(t.mesher.SeeThrough.Vertices)) / mesher.VertexFloats
	t.vertices += c.vertices
	c.solid = t.show(c.solid, cell, &t.mesher.Solid, t.solid)
	c.seeThrough = t.show(c.seeThrough, cell, &t.mesher.SeeThrough, t.seeThrough)
	if c == (chunk{}) {
		delete(t.chunks, cell)
	} else {
		t.chunks[cell] = &c
	}
}

// show copies a surface into a mesh, which it makes or frees as needed.
func (t *Terrain) show(m *chunkMesh, cell voxel.Cell, s *mesher.Surface, look *terrainMaterial) *chunkMesh {
	if len(s.Indices) == 0 {
		t.free(m)
		return nil
	}
	if m == nil {
		m = t.newChunkMesh(cell, look)
	}
	g := m.GetGeometry()
	buffer := g.VBOs()[0]
	buffer.SetBuffer(append((*buffer.Buffer())[:0], s.Vertices...))
	g.SetIndices(append(g.Indices()[:0], s.Indices...))
	return m
}

func (t *Terrain) newChunkMesh(cell voxel.Cell, look *terrainMaterial) *chunkMesh {
	g := geometry.NewGeometry()
	g.AddVBO(gls.NewVBO(nil).AddAttrib(gls.VertexPosition).AddCustomAttrib("VertexPacked", 3).AddCustomAttrib("VertexSurface", 4))
	m := &chunkMesh{terrain: t, corner: t.grid.Corner(cell)}
	m.Init(m, g, gls.TRIANGLES)
	m.AddMaterial(m, look, 0, 0)
	m.place()
	size := float32(t.grid.Size())
	m.SetScale(size, size, size)
	t.Add(m)
	return m
}

func (t *Terrain) free(m *chunkMesh) {
	if m != nil {
		t.Remove(m)
		m.Dispose()
	}
}

func (t *Terrain) drop(cell voxel.Cell) {
	t.vertices -= t.chunks[cell].vertices
	t.free(t.chunks[cell].solid)
	t.free(t.chunks[cell].seeThrough)
	delete(t.chunks, cell)
}

func (t *Terrain) dropAll() {
	t.RemoveAll(false) // at once, because each Remove searches the children
	for cell := range t.chunks {
		t.drop(cell)
	}
}
