package view

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"
)

// SetOrigin names the point of the grid's space that is drawn at the node's own
// origin. Far out, a float32 is too coarse to place a camera: keep this point
// near the player, and place the camera and all other nodes relative to it.
// Nothing is built again.
func (t *Terrain) SetOrigin(origin mgl64.Vec3) {
	if origin == t.origin {
		return
	}
	t.origin = origin
	for _, child := range t.Children() {
		if m, ok := child.(*chunkMesh); ok {
			m.place()
		}
	}
}

// inGrid returns where a point of the scene lies in the grid's space. It goes
// by the nodes' own transforms, since their world matrices are stale until a frame is drawn.
func (t *Terrain) inGrid(point math32.Vector3) mgl64.Vec3 {
	world := mgl64.Ident4()
	for node := core.INode(t); node != nil; node = node.GetNode().Parent() {
		node.GetNode().UpdateMatrix()
		world = wideMatrix(node.GetNode().Matrix()).Mul4(world)
	}
	return world.Inv().Mul4x1(mgl64.Vec4{float64(point.X), float64(point.Y), float64(point.Z), 1}).Vec3().Add(t.origin)
}

// place sets the node's own transform, which g3n culls and sorts by.
func (m *chunkMesh) place() {
	at := m.corner.Sub(m.terrain.origin)
	m.SetPosition(float32(at[0]), float32(at[1]), float32(at[2]))
}

// modelView is worked out in float64. g3n's own rounds each chunk differently,
// which far from the origin opens cracks between them.
func (m *chunkMesh) modelView(view math32.Matrix4) (narrow math32.Matrix4) {
	at, size := m.corner.Sub(m.terrain.origin), m.terrain.grid.Size()
	local := mgl64.Mat4{0: size, 5: size, 10: size, 12: at[0], 13: at[1], 14: at[2], 15: 1}
	for i, x := range wideMatrix(view).Mul4(wideMatrix(m.terrain.MatrixWorld())).Mul4(local) {
		narrow[i] = float32(x)
	}
	return narrow
}

func wideMatrix(m math32.Matrix4) (wide mgl64.Mat4) {
	for i, x := range m {
		wide[i] = float64(x)
	}
	return wide
}
