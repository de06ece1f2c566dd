// Package footing finds where to draw a figure so that it seems to stand on the
// ground, which its character touches with as little as one corner.
package footing

import (
	"math"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

// Care is how many rays a figure is worth.
type Care uint8

// From the cheapest to the dearest.
const (
	Steps  Care = iota // no rays: only glide over steps
	Slopes             // one ray: also come down onto slopes and stairs
	Edges              // five, and more at a brink: also keep off drops
)

// Footing follows one character. Its vectors are in metres along the axes of
// the driven node: +Y up and +Z ahead.
type Footing struct {
	// Offset is from the driven node to the point between the figure's soles.
	Offset mgl32.Vec3
	// Slope is how far the ground rises for each metre along X and Z.
	Slope mgl32.Vec3
	// Velocity is the character's, relative to its ground.
	Velocity mgl32.Vec3
	// Turning is in radians a second, to the left.
	Turning float32
	// Scale is the driven node's in the world, which a figure has to undo.
	Scale mgl32.Vec3

	world    *plugin.World
	axes     mgl32.Mat3 // the node's, in the world
	probe    probe
	started  bool
	grounded bool
	place    mgl32.Vec3 // where the node was drawn
	drop     float32    // from there up to the ground under the figure
	lag      float32    // from that ground up to the figure
}

// New returns the footing for a character of a world.
func New(world *plugin.World) Footing { return Footing{world: world, Scale: mgl32.Vec3{1, 1, 1}} }

// Update follows a frame of dt seconds. The character must be under its node.
func (f *Footing) Update(c controllers.Character, settings *controllers.Settings, care Care, dt float32) {
	moved := f.follow(c.Parent(), dt)
	f.Velocity = f.local(vector(c.Velocity()).Sub(vector(c.GroundVelocity())))
	grounded := c.Ground() == controllers.Grounded && c.Mode() == controllers.Walking
	var under ground
	var shift mgl32.Vec3
	if grounded {
		shift, under = f.survey(c, settings, care)
	}
	// Whatever rise the slope and a moving ground do not explain is a step.
	step := under.height - f.drop
	if grounded && f.grounded {
		moved = moved.Sub(f.local(vector(c.GroundVelocity())).Mul(dt))
		step += moved[1] - under.slope.Dot(moved)
	}
	reach := float32(settings.StepHeight + settings.Width)
	speed := math32.Sqrt(f.Velocity[0]*f.Velocity[0] + f.Velocity[2]*f.Velocity[2])
	f.lag = mgl32.Clamp(f.lag-step, -reach, reach) * fade(10+2.5*speed, dt)
	if teleported := moved.Len() > 2*reach+2*f.Velocity.Len()*dt; teleported || !f.started {
		f.lag, f.Offset, f.Slope = 0, shift, under.slope
	}
	f.Offset = shift.Add(f.Offset.Sub(shift).Mul(fade(14, dt)))
	f.Offset[1] = under.height + f.lag
	f.Slope = under.slope.Add(f.Slope.Sub(under.slope).Mul(fade(20, dt)))
	f.started, f.grounded, f.drop = true, grounded, under.height
}

// survey returns the level way to where the figure should stand, and the ground there.
func (f *Footing) survey(c controllers.Character, settings *controllers.Settings, care Care) (shift mgl32.Vec3, under ground) {
	under.slope = slopeOf(f.local(vector(c.GroundNormal())))
	// The node trails the simulated feet by part of a tick, and by its own glide
	// over steps. A moving ground is drawn just as late, but rays do not see that.
	feet, _ := c.State()
	feet = feet.Sub(f.world.Origin())
	origin := mgl32.Vec3{float32(feet[0]), float32(feet[1]), float32(feet[2])}
	if c.GroundVelocity() == (math32.Vector3{}) {
		ahead := f.local(origin.Sub(f.place))
		origin, under.height = f.place, ahead[1]-under.slope.Dot(ahead)
	}
	f.probe.aim(f.world, c, settings, origin, f.axes, under)
	if care == Edges {
		shift = f.probe.foothold()
	}
	if care >= Slopes {
		if found, ok := f.probe.ground(shift); ok {
			under = found
		}
	}
	return shift, under
}

// Bump returns how far the ground under a point near the figure lies above the
// plane that Offset and Slope describe: 0 if there is no ground in reach.
func (f *Footing) Bump(point mgl32.Vec3) float32 {
	if !f.grounded {
		return 0
	}
	under, ok := f.probe.ground(f.Offset.Add(point))
	if !ok {
		return 0
	}
	return under.height - f.Offset[1] - f.Slope.Dot(point)
}

// Place puts a child of the driven node at Offset, at a scale in the world.
func (f *Footing) Place(node *core.Node, scale mgl32.Vec3) {
	node.SetPosition(f.Offset[0]/f.Scale[0], f.Offset[1]/f.Scale[1], f.Offset[2]/f.Scale[2])
	node.SetScale(scale[0]/f.Scale[0], scale[1]/f.Scale[1], scale[2]/f.Scale[2])
}

// follow takes the node's present transform, and returns how far it has moved.
func (f *Footing) follow(node core.INode, dt float32) (moved mgl32.Vec3) {
	// g3n's world matrices are stale until it draws.
	matrix := mgl32.Ident4()
	for ; node != nil; node = node.Parent() {
		node.GetNode().UpdateMatrix()
		matrix = mgl32.Mat4(node.GetNode().Matrix()).Mul4(matrix)
	}
	ahead := f.axes.Col(2)
	for i := range f.Scale {
		if f.Scale[i] = max(matrix.Col(i).Vec3().Len(), 1e-9); i == 0 && matrix.Mat3().Det() < 0 {
			f.Scale[0] = -f.Scale[0]
		}
		f.axes.SetCol(i, matrix.Col(i).Vec3().Mul(1/f.Scale[i]))
	}
	if dt > 0 {
		f.Turning = -ahead.Dot(f.axes.Col(0)) / dt
	}
	place := matrix.Col(3).Vec3()
	moved, f.place = f.local(place.Sub(f.place)), place
	return moved
}

func (f *Footing) local(v mgl32.Vec3) mgl32.Vec3 { return f.axes.Transpose().Mul3x1(v) }

func vector(v math32.Vector3) mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

// fade is what is left after dt seconds of something that dies away at a rate in 1/s.
func fade(rate, dt float32) float32 { return float32(math.Exp(float64(-rate * dt))) }
