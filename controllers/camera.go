package controllers

import (
	"errors"
	"math"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/fade"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
)

// CameraSettings describe a camera. Start from [DefaultCameraSettings].
type CameraSettings struct {
	// Distance is from the head, in metres. 0 is first person.
	Distance float64
	// Yaw is in degrees. 0 looks along -Z, and more turns toward -X.
	Yaw float64
	// Pitch is in degrees, within ±89.9. More looks up.
	Pitch float64
	// Clearance is how far the eye keeps from anything solid, in metres. It must
	// cover the corners of the near plane: about twice the near distance. A
	// character too narrow for it gets less, down to 5 cm.
	Clearance float64
	// Offset moves the eye right and up, in metres, for a view over the shoulder.
	// It shrinks beside a wall, and as the eye comes in.
	Offset [2]float64
	// MinPitch and MaxPitch limit the pitch, in degrees. If both are 0, there is no limit.
	MinPitch, MaxPitch float64
	// Rise is how many degrees the eye may climb over the head when a wall is close
	// behind, tilting down to keep the character in view. With 0 the view never
	// turns by itself, as a game with a crosshair wants, and the character fades there.
	Rise float64
	// Lag is how many seconds the eye trails the character by. Turning never lags.
	Lag float64
	// Ignores names the layers that it sees past, beside those that the character ignores.
	Ignores []string
}

// DefaultCameraSettings returns a view from 4 m behind and a little above, for a near plane of 0.05 m.
func DefaultCameraSettings() CameraSettings {
	return CameraSettings{Distance: 4, Pitch: -15, Clearance: 0.12, MinPitch: -maxPitch, MaxPitch: maxPitch, Rise: 70}
}

const (
	maxPitch       = 89.9  // degrees
	maxDistance    = 1e4   // m
	maxOffset      = 100   // m
	leastClearance = 0.051 // m
	eyeLevel       = 0.9   // of the height
)

// Camera is the component that moves a node, usually a g3n camera, round a
// character's head. It pulls in at once in front of anything solid, and eases
// back out. It fades what is drawn under the character's node as it comes
// close, and hides that node while the eye is within the character.
// [plugin.World.Update] and [plugin.World.Step] move it.
type Camera struct {
	node
	stage    *link.Stage
	owner    *core.Node
	follow   Character
	settings CameraSettings
	cancel   func()

	eased
	eye     geom.Vec
	opacity float64
	veil    fade.Veil
	hidden  *core.Node
}

type eased = link.Eased

const radian = math.Pi / 180 // per degree

// AttachCamera makes a node look at a character of this world. The world
// writes the node's position and rotation; the node need not be in the scene.
func AttachCamera(w *plugin.World, node core.INode, follow Character, settings CameraSettings) (*Camera, error) {
	settings.Ignores = slices.Clone(settings.Ignores)
	if settings.MinPitch == 0 && settings.MaxPitch == 0 {
		settings.MinPitch, settings.MaxPitch = -maxPitch, maxPitch
	}
	c := &Camera{stage: link.Of(w), settings: settings}
	c.node.Init(c)
	problems := checkBounds(
		bound{"distance", settings.Distance, 0, maxDistance}, bound{"yaw", settings.Yaw, -1e9, 1e9},
		bound{"pitch", settings.Pitch, -90, 90}, bound{"clearance", settings.Clearance, 0.001, 100},
		bound{"offset to the right", settings.Offset[0], -maxOffset, maxOffset}, bound{"offset up", settings.Offset[1], -maxOffset, maxOffset},
		bound{"minPitch", settings.MinPitch, -90, 90}, bound{"maxPitch", settings.MaxPitch, settings.MinPitch, 90},
		bound{"lag", settings.Lag, 0, 10}, bound{"rise", settings.Rise, 0, 90},
	)
	if link.IsNil(node) {
		problems = append(problems, errors.New("the node is nil"))
	}
	if err := errors.Join(append(problems, c.Follow(follow))...); err != nil {
		return nil, attachError("a camera", node, err)
	}
	c.owner = node.GetNode()
	c.owner.Add(c)
	c.Look(settings.Yaw, settings.Pitch)
	*link.EasingOf(&c.eased) = link.Easing{Frame: geom.NoTurn(), Up: geom.UnitY()}
	c.cancel = c.stage.Cameras.Add(c.update)
	c.update(0)
	return c, nil
}

// Follow makes the camera watch another character of its world. After a
// [Swap] it finds the new one by itself.
func (c *Camera) Follow(character Character) error {
	if err := c.stage.Check(); err != nil {
		return err
	}
	if link.IsNil(character) || character.base().driver.link.Stage != c.stage {
		return errors.New("the character to follow is nil, or in another world")
	}
	c.follow = character
	return nil
}

// Following returns the character that it watches.
func (c *Camera) Following() Character {
	if m := &c.follow.base().driver; !m.Actor.Present {
		for _, child := range m.link.Owner.Children() {
			if successor, ok := child.(Character); ok && successor.base().driver.link.Stage == c.stage {
				c.follow = successor
			}
		}
	}
	return c.follow
}

// Look sets the yaw and, within its limits, the pitch, in degrees. It ignores a number that is not finite.
func (c *Camera) Look(yaw, pitch float64) {
	if sum := yaw + pitch; !math.IsNaN(sum) && !math.IsInf(sum, 0) {
		pitch = min(max(pitch, c.settings.MinPitch), c.settings.MaxPitch)
		c.settings.Yaw, c.settings.Pitch = math.Remainder(yaw, 360), min(max(pitch, -maxPitch), maxPitch)
	}
}

// Turn adds to the yaw and the pitch, in degrees.
func (c *Camera) Turn(yaw, pitch float64) { c.Look(c.settings.Yaw+yaw, c.settings.Pitch+pitch) }

// Angles returns the yaw, within ±180, and the pitch, in degrees.
func (c *Camera) Angles() (yaw, pitch float64) { return c.settings.Yaw, c.settings.Pitch }

// SetDistance zooms, to between 0, which is first person, and 10,000 m.
func (c *Camera) SetDistance(distance float64) {
	if !math.IsNaN(distance) {
		c.settings.Distance = min(max(distance, 0), maxDistance)
	}
}

// Distance returns the one that is asked for, in metres. A wall may keep the eye nearer.
func (c *Camera) Distance() float64 { return c.settings.Distance }

// SetOffset eases the eye to another [CameraSettings.Offset], as to change shoulders. Each part is kept within ±100 m.
func (c *Camera) SetOffset(right, up float64) {
	if !math.IsNaN(right) && !math.IsNaN(up) {
		c.settings.Offset = [2]float64{min(max(right, -maxOffset), maxOffset), min(max(up, -maxOffset), maxOffset)}
	}
}

// Eye returns where the camera is, in the world.
func (c *Camera) Eye() math32.Vector3 { return c.eye.Narrow() }

// Forward returns where it looks, at length 1.
func (c *Camera) Forward() math32.Vector3 { return c.rotation().Rotate(geom.Vec{Z: -1}).Narrow() }

// Heading returns the level directions that are ahead and to the right on the screen, at length 1.
func (c *Camera) Heading() (forward, right math32.Vector3) {
	level := c.levelRotation()
	return level.Rotate(geom.Vec{Z: -1}).Narrow(), level.Rotate(geom.Vec{X: 1}).Narrow()
}

func (c *Camera) levelRotation() geom.Quat {
	return link.EasingOf(&c.eased).Frame.Mul(geom.Turn(geom.Vec{Y: c.settings.Yaw * radian}))
}

// rotation is the view's. It tilts only by what a rise would take the head out of the picture.
func (c *Camera) rotation() geom.Quat {
	return c.pitched(max(link.EasingOf(&c.eased).Rise-maxSwerve, 0))
}

// pitched returns the rotation that the player asks for, tilted down by radians.
func (c *Camera) pitched(down float64) geom.Quat {
	return c.levelRotation().Mul(geom.Turn(geom.Vec{X: max(c.settings.Pitch*radian-down, -maxPitch*radian)}))
}

// Dispose stops the camera, takes it off its node and shows the character again. It can be repeated.
func (c *Camera) Dispose() {
	c.cancel()
	c.fade(nil, 1)
	c.owner.Remove(c)
}

// Clone returns an empty node: attach a new camera to a cloned node.
func (c *Camera) Clone() core.INode { return core.NewNode() }
