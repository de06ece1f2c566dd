package animate

import (
	"fmt"
	"math"
	"slices"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// RootMotion is the way on which a clip carries the whole figure. It depends on
// the clip's time alone and needs no window, so a server and a replay get the same way.
type RootMotion struct {
	// Duration is the clip's, in seconds.
	Duration float64
	root     root
	scale    float64
}

// At returns how far the figure has come after so many seconds: in metres,
// level, with +Z ahead and +X to the left. Outside the clip, its ends hold.
func (m RootMotion) At(seconds float64) math32.Vector3 {
	way := m.root.travel(seconds).Mul(m.scale)
	return math32.Vector3{X: float32(way[0]), Z: float32(way[2])}
}

// Drive carries a character, in the next tick of dt seconds, over the way between two of the clip's
// times, turned to where it faces. Call it in a tick's hook, and play the clip with [Action].InPlace.
func (m RootMotion) Drive(c controllers.Character, from, to, dt float64) error {
	if c == nil || !(dt > 0) || math.IsNaN(to-from) {
		return fmt.Errorf("root motion from %v s to %v s in a tick of %v s: it needs a character, two times and a tick above 0", from, to, dt)
	}
	way := m.root.travel(to).Sub(m.root.travel(from)).Mul(m.scale / dt)
	ahead, up := c.Facing(), c.Up()
	left := up.Cross(&ahead).MultiplyScalar(float32(way[0]))
	return c.Drive(controllers.Drive{Velocity: *ahead.MultiplyScalar(float32(way[2])).Add(left), Seconds: dt})
}

// RootMotion returns that of a clip, as worn by a character of that height.
// The root is the highest bone that the clip shifts and that carries most of the
// skeleton. A clip with none stays at zero.
func (s Settings) RootMotion(model *mesh.Model, clip string, height float64) (RootMotion, error) {
	if err := model.Validate(); err != nil {
		return RootMotion{}, err
	}
	if err := s.Validate(model); err != nil {
		return RootMotion{}, err
	}
	index, err := findClip(model, clip)
	if err != nil {
		return RootMotion{}, err
	}
	scale := s.Scale
	if scale == 0 {
		if !(height > 0 && height <= 1e6) {
			return RootMotion{}, fmt.Errorf("the character's height is %v: it must be above 0 and at most 1e6", height)
		}
		own, _, err := s.measure(model)
		if err != nil {
			return RootMotion{}, err
		}
		scale = height / own
	}
	return RootMotion{model.Clips[index].Duration, findRoot(model, index, s.rotation()), scale}, nil
}

// root is the channel by which a clip carries the whole figure.
type root struct {
	channel *mesh.Channel // nil for none
	toModel mgl64.Mat3    // from its node's parent at rest to the turned model
}

func findRoot(model *mesh.Model, clip int, turn mgl64.Quat) (found root) {
	carried, total := animatedUnder(model)
	for i := range model.Clips[clip].Channels {
		channel := &model.Clips[clip].Channels[i]
		shifts := channel.Property == mesh.Position && model.Nodes[channel.Node].Matrix == nil &&
			slices.ContainsFunc(channel.Times, func(t float32) bool { return channel.At(float64(t)).Sub(channel.At(0)).Len() > 1e-5 })
		if shifts && 2*carried[channel.Node] > total && (found.channel == nil || channel.Node < found.channel.Node) {
			found.channel = channel
		}
	}
	if found.channel == nil {
		return found
	}
	above := mgl64.Ident3()
	for at := model.Nodes[found.channel.Node].Parent; at >= 0; at = model.Nodes[at].Parent {
		if node := &model.Nodes[at]; node.Matrix != nil {
			above = node.Matrix.Mat3().Mul3(above)
		} else {
			above = node.Rotation.Mat4().Mat3().Mul3(mgl64.Diag3(node.Scale)).Mul3(above)
		}
	}
	found.toModel = turn.Mat4().Mat3().Mul3(above)
	return found
}

// animatedUnder counts the nodes that any clip moves: at or under each node, and in all.
func animatedUnder(model *mesh.Model) (under []int, total int) {
	under = make([]int, len(model.Nodes))
	for _, clip := range model.Clips {
		for _, channel := range clip.Channels {
			under[channel.Node] = 1
		}
	}
	for i, node := range slices.Backward(model.Nodes) {
		if node.Parent >= 0 {
			under[node.Parent] += under[i]
		} else {
			total += under[i]
		}
	}
	return under, total
}

// travel is level, and in the turned model's units.
func (r root) travel(seconds float64) mgl64.Vec3 {
	if r.channel == nil {
		return mgl64.Vec3{}
	}
	way := r.toModel.Mul3x1(widen(r.channel.At(seconds).Sub(r.channel.At(0)).Vec3()))
	return mgl64.Vec3{way[0], 0, way[2]}
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
