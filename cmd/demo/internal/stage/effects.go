package stage

import (
	"image/color"
	"slices"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
)

// Effects are the block outlines and what shows a ray or a blast.
type Effects struct {
	Aimed, Planned Outline // the block that a click would remove, and would place

	root    *core.Node
	ball    *geometry.Geometry // of radius 1
	rod     *geometry.Geometry // a unit cube
	flashes []flash
}

// flash is a glowing mesh that lasts a moment.
type flash struct {
	mesh      *graphic.Mesh
	age, life float32 // s
	pose      func(mesh *graphic.Mesh, progress float32)
}

func newEffects() *Effects {
	e := &Effects{root: core.NewNode(), ball: geometryOf(plugin.Sphere{Radius: 1}), rod: geometryOf(plugin.Box{Size: mgl64.Vec3{1, 1, 1}})}
	e.Aimed = Outline{node: core.NewNode(), paint: color.NRGBA{R: 16, G: 22, B: 34, A: 255}, thickness: 0.035}
	e.Planned = Outline{node: core.NewNode(), paint: color.NRGBA{R: 255, G: 255, B: 255, A: 255}, thickness: 0.02}
	e.root.Add(e.Aimed.node).Add(e.Planned.node)
	return e
}

func (e *Effects) dispose() {
	e.root.DisposeChildren(true)
	e.ball.Dispose()
	e.rod.Dispose()
}

func (e *Effects) add(shape *geometry.Geometry, paint color.NRGBA, life float32, pose func(*graphic.Mesh, float32)) {
	mesh := graphic.NewMesh(shape.Incref(), view.NewMaterial(view.Look{Color: paint, Glow: true}))
	pose(mesh, 0)
	e.root.Add(mesh)
	e.flashes = append(e.flashes, flash{mesh: mesh, life: life, pose: pose})
}

// Ray shows a beam, with sparks at its end if it hit something.
func (e *Effects) Ray(from, to math32.Vector3, hit bool) {
	paint := color.NRGBA{R: 90, G: 255, B: 235, A: 255}
	along := to.Clone().Sub(&from)
	length := along.Length()
	if length == 0 {
		return
	}
	middle := from.Clone().Lerp(&to, 0.5)
	turn := new(math32.Quaternion).SetFromUnitVectors(&math32.Vector3{Y: 1}, along.Normalize())
	e.add(e.rod, paint, 0.7, func(m *graphic.Mesh, progress float32) {
		thickness := 0.07 * (1.01 - progress*progress)
		m.SetPositionVec(middle)
		m.SetQuaternionQuat(turn)
		m.SetScale(thickness, length, thickness)
	})
	if hit {
		e.sparks(to, 0.7, 10, paint)
	}
}

// Blast shows a ball of fire that swells to the radius, in metres.
func (e *Effects) Blast(center math32.Vector3, radius float32) {
	swell := func(size float32) func(*graphic.Mesh, float32) {
		return func(m *graphic.Mesh, progress float32) {
			r := size * (0.1 + 0.9*math32.Sqrt(progress))
			m.SetPositionVec(&center)
			m.SetScale(r, r, r)
		}
	}
	e.add(e.ball, color.NRGBA{R: 255, G: 240, B: 170, A: 230}, 0.2, swell(radius/4))
	e.add(e.ball, color.NRGBA{R: 255, G: 150, B: 50, A: 90}, 0.3, swell(radius*0.6))
	e.sparks(center, radius, 36, color.NRGBA{R: 255, G: 190, B: 70, A: 255})
}

// sparks throws small cubes evenly in all directions, up to reach metres.
func (e *Effects) sparks(center math32.Vector3, reach float32, count int, paint color.NRGBA) {
	const goldenAngle = 2.39996 // radians; successive points never line up
	for i := range count {
		y := 1 - 2*(float32(i)+0.5)/float32(count)
		ring, angle := math32.Sqrt(1-y*y), goldenAngle*float32(i)
		way := math32.Vector3{X: ring * math32.Cos(angle), Y: y, Z: ring * math32.Sin(angle)}
		e.add(e.rod, paint, 0.6, func(m *graphic.Mesh, progress float32) {
			size := (0.06 + reach/40) * (1.01 - progress)
			m.SetPositionVec(way.Clone().MultiplyScalar(reach * math32.Sqrt(progress)).Add(&center))
			m.SetScale(size, size, size)
		})
	}
}

// Update ages the effects.
func (e *Effects) Update(elapsed time.Duration) {
	step := min(float32(elapsed.Seconds()), 0.1) // so that a slow frame skips none
	for i := range e.flashes {
		e.flashes[i].age += step
	}
	e.flashes = slices.DeleteFunc(e.flashes, func(f flash) bool {
		if f.age < f.life {
			f.pose(f.mesh, f.age/f.life)
			return false
		}
		e.root.Remove(f.mesh)
		f.mesh.Dispose()
		return true
	})
}
