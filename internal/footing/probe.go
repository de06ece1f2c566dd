package footing

import (
	"math"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

// ground is the surface under a point.
type ground struct {
	height float32 // above the driven node
	slope  mgl32.Vec3
}

// probe casts rays down around a character.
type probe struct {
	world        *plugin.World
	filter       plugin.Filter
	origin       mgl32.Vec3 // in the world
	axes         mgl32.Mat3
	width        float32
	above, below float32 // how far from the origin ground counts
	ray          math32.Ray
}

func (p *probe) aim(world *plugin.World, c controllers.Character, settings *controllers.Settings, origin mgl32.Vec3, axes mgl32.Mat3, feet ground) {
	p.world, p.filter = world, plugin.Filter{Ignores: settings.Ignores, Skip: c.Parent(), Origin: world.Origin()}
	p.origin, p.axes, p.width = origin, axes, float32(settings.Width)
	const margin = 0.05
	step := float32(settings.StepHeight) + margin
	// On a slope a box rests on its highest corner, and a sole reaches further still.
	p.above, p.below = step+feet.height, step-feet.height+1.1*p.width*feet.slope.Len()
}

func (p *probe) ground(at mgl32.Vec3) (ground, bool) {
	at[1] = p.above
	from, down := p.origin.Add(p.axes.Mul3x1(at)), p.axes.Col(1).Mul(-1)
	p.ray.Set(&math32.Vector3{X: from[0], Y: from[1], Z: from[2]}, &math32.Vector3{X: down[0], Y: down[1], Z: down[2]})
	hit, ok := p.world.Raycast(&p.ray, p.above+p.below, p.filter)
	if !ok || hit.Distance == 0 { // the ray began inside a wall
		return ground{}, false
	}
	return ground{p.above - hit.Distance, slopeOf(p.axes.Transpose().Mul3x1(vector(hit.Normal)))}, true
}

// foothold returns the shortest level way to a place where both soles have
// ground under them. On a beam too narrow for that, it leads onto the beam.
func (p *probe) foothold() (shift mgl32.Vec3) {
	if p.bearsSoles(shift) {
		return shift
	}
	const rings, directions = 12, 16
	_, found := p.ground(shift)
	for ring := 1; ring <= rings; ring++ {
		radius := 1.1 * p.width * float32(ring) / rings
		for i := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
			at := mgl32.Vec3{radius * float32(sin), 0, radius * float32(cos)}
			if _, ok := p.ground(at); !ok {
				continue
			}
			if p.bearsSoles(at) {
				return at
			}
			if !found {
				shift, found = at, true
			}
		}
	}
	return shift
}

func (p *probe) bearsSoles(at mgl32.Vec3) bool {
	x, z := 0.25*p.width, 0.15*p.width
	for _, corner := range [...]mgl32.Vec3{{x, 0, z}, {-x, 0, -z}, {-x, 0, z}, {x, 0, -z}} {
		if _, ok := p.ground(at.Add(corner)); !ok {
			return false
		}
	}
	return true
}

// slopeOf takes what is too steep to stand on, such as the side of a stair's nose, as level.
func slopeOf(normal mgl32.Vec3) mgl32.Vec3 {
	if normal[1] < 0.5 {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{-normal[0] / normal[1], 0, -normal[2] / normal[1]}
}
