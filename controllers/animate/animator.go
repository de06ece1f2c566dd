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
	strafe    strafe
	actions   []action      // each plays over those before it
	layers    []model.Layer // scratch
	spine     spine
	turn      mgl64.Quat // makes the model face +Z
	feet      mgl64.Vec3 // in the turned model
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
	if a.scale == 0 {
		var err error
		if a.height, a.feet, err = settings.measure(worn.Model()); err != nil {
			return nil, err
		}
	}
	worn.SetScale(1, 1, 1)
	a.turn, a.spine = settings.rotation(), newSpine(worn, settings.Spine)
	a.mixer = newMixer(worn.Model().ClipNames(), settings.Clips)
	a.strafe = newStrafe(worn.Model(), &a.mixer, settings.Directions)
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
	a.strafe.advance(a.mixer.state, float64(velocity[0]), float64(velocity[2]), dt)
	a.advanceActions(dt)
	a.pose()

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

// pose blends the gait and the actions, and places the model within the animator.
func (a *Animator) pose() {
	a.layers = a.strafe.appendLayers(a.layers[:0], &a.mixer)
	twist, drift := a.strafe.twist, mgl64.Vec3{}
	for i := range a.actions {
		act := &a.actions[i]
		a.layers = append(a.layers, act.Layer)
		drift = drift.Add(act.drift(a.actions[i+1:]))
		if act.movesLegs {
			twist *= 1 - act.Weight
		}
	}
	if a.spine.node == nil {
		twist = 0
	}
	a.spine.reset()
	a.worn.Pose(a.layers...)
	hips := mgl64.QuatRotate(twist, mgl64.Vec3{0, 1, 0})
	place := hips.Rotate(a.feet.Add(drift)).Mul(-1)
	a.worn.SetPosition(float32(place[0]), float32(place[1]), float32(place[2]))
	setRotation(a.worn.GetNode(), hips.Mul(a.turn))
	a.spine.turn(-twist, a.worn.GetNode())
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
