package avatar

import (
	"time"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/animate"
	"github.com/surefoot-go/surefoot/internal/footing"
)

// The distances from the eye, in metres for a figure of figureHeight, at which
// the detail drops.
const (
	nearRange   = 9
	middleRange = 20
	slopeRange  = 50
)

// Avatar is a g3n node that shows one character.
type Avatar struct {
	figure
	wardrobe  *Wardrobe
	costume   *costume
	character controllers.Character
	footing   footing.Footing
	squash    float32 // of its height, where even crouching is too tall
}

// Follow shows another character, such as the one that a swap returns.
func (a *Avatar) Follow(character controllers.Character) {
	a.character = character
	if node := character.Parent().GetNode(); a.Parent() == nil || a.Parent().GetNode() != node {
		node.Add(a)
	}
}

// Update animates the avatar by the simulated time of a frame, after the
// world's Update. The eye's place in the world picks the level of detail.
func (a *Avatar) Update(elapsed time.Duration, eye math32.Vector3) {
	c := a.character
	if c == nil || c.Parent() == nil || !c.InWorld() {
		return
	}
	dt, settings := float32(max(elapsed.Seconds(), 0)), c.Settings()
	size := float32(settings.Height / figureHeight)
	girth := max(float32(settings.Width/figureBox), 0.85*size)
	level, care := effort(eye.DistanceTo(new(c.Feet())) / size)
	if a.SetRenderable(level > far); level > far {
		a.shown.Geometry = a.wardrobe.geometry(a.costume, level)
	}
	a.footing.Update(c, &settings, care, dt)

	if c.Crouching() {
		a.squash = min(float32(c.Height())/(crouchedHeight*size), 1)
	}
	scale := mgl32.Vec3{girth, size * mix(1, a.squash, a.motion.weights[crouch]), girth}
	velocity := a.footing.Velocity
	for i := range velocity {
		velocity[i] /= scale[i]
	}
	a.motion.ledge = float32(settings.MantleHeight) / size
	a.motion.advance(cue{actionOf(c), velocity, a.footing.Turning}, dt)
	a.feelGround(scale, care == footing.Edges, dt)
	a.footing.Place(&a.Node, scale)
}

func effort(distance float32) (detail, footing.Care) {
	switch {
	case distance < nearRange:
		return near, footing.Edges
	case distance < middleRange:
		return middle, footing.Edges
	case distance < slopeRange:
		return far, footing.Slopes
	}
	return far, footing.Steps
}

func actionOf(c controllers.Character) action {
	state := animate.StateOf(c)
	if state == animate.Fall && c.Mode() == controllers.Flying {
		return fly
	}
	return [...]action{
		animate.Idle: stand, animate.Walk: stand, animate.Run: stand, animate.Jump: jump,
		animate.Fall: fall, animate.Crouch: crouch, animate.Climb: climb, animate.Swim: swim,
		animate.Hang: hang, animate.Mantle: mantle,
	}[state]
}

// feelGround finds the ground under each foot, if it is worth the rays.
func (a *Avatar) feelGround(scale mgl32.Vec3, careful bool, dt float32) {
	a.ground.slope = a.footing.Slope.Mul(scale[0] / scale[1])
	for side, last := range a.ground.bumps {
		var bump float32
		if careful {
			ankle, _ := a.motion.gait.step(side, 0)
			const ball = 0.06 // metres ahead of the ankle
			bump = a.footing.Bump(mgl32.Vec3{ankle[0], 0, ankle[2] + ball}.Mul(scale[0])) / scale[1]
		}
		const highest, lowest = 0.45, -0.3 // as far as a leg folds and reaches
		most := (3 + 1.5*a.motion.gait.speed) * dt
		a.ground.bumps[side] += mgl32.Clamp(mgl32.Clamp(bump, lowest, highest)-last, -most, most)
	}
}

// Dispose takes the avatar off its character. It can be called again.
func (a *Avatar) Dispose() {
	if parent := a.Parent(); parent != nil {
		parent.GetNode().Remove(a)
	}
	if a.character != nil {
		a.character = nil
		a.figure.Dispose()
	}
}
