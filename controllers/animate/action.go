package animate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

const defaultFade = 0.1 // s

// Action is a clip that plays over walking and standing, such as an attack. It
// takes over only what the clip moves: one for the arms leaves the legs alone.
type Action struct {
	// Clip is its name in the model.
	Clip string
	// Bone, unless empty, keeps it to that bone and those that the bone carries.
	Bone string
	// Hold keeps its last pose, and Loop starts it again, until [Animator.Stop].
	// With neither, it plays once and fades out.
	Hold, Loop bool
	// Start is the time in the clip at which it begins, in seconds.
	Start float64
	// Speed is how fast it plays. Zero means 1.
	Speed float64
	// Fade is how many seconds it takes to come in and to go. Zero means 0.1.
	Fade float64
	// InPlace leaves the clip's [Settings.RootMotion] out of the picture, for a
	// game that moves the character by it.
	InPlace bool
}

// action is an Action that is playing or fading out.
type action struct {
	model.Layer
	asked     Action
	duration  float64
	ended     bool
	wait      float64 // s until it fades out, once it has ended
	root      root    // set if it plays in place
	shifts    []int   // the nodes whose positions it sets
	movesLegs bool
}

// Play starts an action over those that are playing. It ends earlier ones on
// the same Bone, except that one which plays once leaves those that hold or
// loop to show again after it. It fails, and changes nothing, if the model
// lacks the clip or the bone, or a number is negative or not finite.
func (a *Animator) Play(asked Action) error {
	source := a.worn.Model()
	clip, err := findClip(source, asked.Clip)
	if err != nil {
		return err
	}
	bone, err := findBone(source, asked.Bone)
	if err != nil {
		return err
	}
	if !(min(asked.Start, asked.Speed, asked.Fade) >= 0 && asked.Start+asked.Speed+asked.Fade < math.Inf(1)) {
		return fmt.Errorf("the action's start, speed and fade are %v, %v and %v: each must be a number from 0 up", asked.Start, asked.Speed, asked.Fade)
	}
	asked.Speed, asked.Fade = cmp.Or(asked.Speed, 1), cmp.Or(asked.Fade, defaultFade)
	next := action{
		Layer: model.Layer{Clip: clip, Time: asked.Start, Loop: asked.Loop, Over: true, Bone: asked.Bone},
		asked: asked, duration: source.Clips[clip].Duration,
	}
	for _, channel := range source.Clips[clip].Channels {
		if carries(source, bone, channel.Node) {
			next.movesLegs = next.movesLegs || !carries(source, a.spine.index, channel.Node)
			if channel.Property == mesh.Position {
				next.shifts = append(next.shifts, channel.Node)
			}
		}
	}
	if asked.InPlace {
		next.root = findRoot(source, clip, a.turn)
	}
	for i := range a.actions {
		if old := &a.actions[i]; !old.ended && old.Bone == next.Bone && (next.lasts() || !old.lasts()) {
			old.ended, old.wait = true, asked.Fade // or the gait would show between the two
		}
	}
	a.actions = append(slices.DeleteFunc(a.actions, action.gone), next)
	return nil
}

// Stop fades out the actions that play a clip.
func (a *Animator) Stop(clip string) {
	index, _ := findClip(a.worn.Model(), clip)
	for i := range a.actions {
		if act := &a.actions[i]; act.Clip == index {
			act.ended = true
		}
	}
}

// Playing reports whether an action is playing a clip, and how many seconds
// into the clip it is. That time follows the frames: time a blow that must land
// alike on every machine by the world's ticks.
func (a *Animator) Playing(clip string) (seconds float64, ok bool) {
	index, _ := findClip(a.worn.Model(), clip)
	for _, act := range slices.Backward(a.actions) {
		if act.Clip == index && !act.ended {
			return act.Time, true
		}
	}
	return 0, false
}

func (a *Animator) advanceActions(dt float64) {
	for i := range a.actions {
		a.actions[i].advance(dt)
	}
	a.actions = slices.DeleteFunc(a.actions, action.gone)
}

func (act *action) advance(dt float64) {
	if act.ended {
		act.Weight = max(act.Weight-max(dt-act.wait, 0)/act.asked.Fade, 0)
		act.wait = max(act.wait-dt, 0)
	} else {
		act.Weight = min(act.Weight+dt/act.asked.Fade, 1)
	}
	if act.Time += dt * act.asked.Speed; act.Loop && act.duration > 0 {
		act.Time = math.Mod(act.Time, act.duration)
	} else if act.Time >= act.duration {
		// A clip that is shorter than its fade is still seen whole.
		act.Time, act.ended = act.duration, act.ended || !act.lasts() && act.Weight == 1
	}
}

func (act action) lasts() bool { return act.asked.Hold || act.asked.Loop }

func (act action) gone() bool { return act.ended && act.Weight == 0 }

// drift is how much of its root motion shows in the pose, under later actions.
func (act *action) drift(later []action) mgl64.Vec3 {
	if act.root.channel == nil || !slices.Contains(act.shifts, act.root.channel.Node) {
		return mgl64.Vec3{}
	}
	share := act.Weight
	for i := range later {
		if slices.Contains(later[i].shifts, act.root.channel.Node) {
			share *= 1 - later[i].Weight
		}
	}
	return act.root.travel(act.Time).Mul(share)
}

func findClip(source *mesh.Model, name string) (int, error) {
	names := source.ClipNames()
	if clip := exactly(name, names); clip != noClip {
		return clip, nil
	}
	return noClip, fmt.Errorf("the model has no clip %q; it has %q", name, names)
}
