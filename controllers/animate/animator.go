package animate

import (
	"errors"
	"math"
	"time"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/footing"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

// Animator is the node that holds a character's model. Beside playing its
// clips, it glides the model over steps, sets it down on slopes, and keeps it
// back from a drop that the character overhangs. It owns its own transform and
// the model's, and changes nothing in the simulation.
type Animator struct {
	core.Node
	character controllers.Character
	worn      *model.Node
	mixer     mixer
	footing   footing.Footing
	scale     float64 // 0: fitted
	height    float64 // of the unscaled model, when fitted
	squash    float64 // of its height, when it has no clip to crouch with
}

// Attach adds an animator, with the model inside it, under the character's
// node. It fails, and changes nothing, if the character is not in a world or
// the settings do not pass [Settings.Validate].
func Attach(world *plugin.World, character controllers.Character, worn *model.Node, settings Settings) (*Animator, error) {
	if world == nil || worn == nil {
		return nil, errors.New("an animator needs a world and a model, but one is nil")
	}
	if character == nil || character.Parent() == nil || !character.InWorld() {
		return nil, errors.New("the character to animate is nil or not in a world")
	}
	if err := settings.Validate(worn.Model()); err != nil {
		return nil, err
	}
	a := &Animator{character: character, worn: worn, footing: footing.New(world), scale: settings.Scale, squash: 1}
	var feet mgl64.Vec3
	if a.scale == 0 {
		var err error
		if a.height, feet, err = settings.measure(worn.Model()); err != nil {
			return nil, err
		}
	}
	turn := settings.rotation()
	worn.SetQuaternion(float32(turn.X()), float32(turn.Y()), float32(turn.Z()), float32(turn.W))
	worn.SetPosition(float32(-feet[0]), float32(-feet[1]), float32(-feet[2]))
	worn.SetScale(1, 1, 1)
	a.mixer = newMixer(worn.Model().ClipNames(), settings.Clips)
	a.Init(a)
	a.Add(worn)
	character.Parent().GetNode().Add(a)
	a.Update(0)
	return a, nil
}

// Update poses the model. Call it once a frame after the world's Update, with
// the same time. It does nothing while the character is not in the world.
func (a *Animator) Update(elapsed time.Duration) {
	c := a.character
	if c == nil || c.Parent() == nil || !c.InWorld() {
		return
	}
	dt, settings := max(elapsed.Seconds(), 0), c.Settings()
	a.footing.Update(c, &settings, footing.Edges, float32(dt))
	velocity := a.footing.Velocity.Mul(float32(1 / pace(settings.Height)))
	a.mixer.advance(StateOf(c), math.Hypot(float64(velocity[0]), float64(velocity[2])), float64(velocity[1]), dt)
	a.worn.Pose(a.mixer.layers[:]...)

	if a.mixer.clips[Crouch] == noClip {
		wanted := c.Height() / settings.Height
		a.squash = wanted + (a.squash-wanted)*math.Exp(-fadeRate*dt)
	}
	scale := a.scale
	if scale == 0 {
		scale = settings.Height / a.height
	}
	a.footing.Place(&a.Node, mgl32.Vec3{float32(scale), float32(scale * a.squash), float32(scale)})
}

// Follow moves the model to another character of the same world, such as the
// one that controllers.Swap returns. With nil, the model keeps its last pose.
func (a *Animator) Follow(character controllers.Character) {
	if a.character = character; character == nil || character.Parent() == nil {
		return
	}
	if node := character.Parent().GetNode(); a.Parent() == nil || a.Parent().GetNode() != node {
		node.Add(a)
	}
}

// Dispose takes the animator off the character, and disposes the model. It can
// be called again.
func (a *Animator) Dispose() {
	if parent := a.Parent(); parent != nil {
		parent.GetNode().Remove(a)
	}
	a.character = nil
	a.worn.Dispose()
}
