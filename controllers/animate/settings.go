package animate

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// Settings say how a character wears a model. The zero value suits most files.
type Settings struct {
	// Scale multiplies the model's size. At 0, the model is fitted to the
	// character's height, with its lowest point at the feet.
	Scale float64
	// Rotation turns a model that does not face +Z with +Y up. It is in
	// degrees, about X, then Y, then Z.
	Rotation math32.Vector3
	// Clips names the clip for a state. Those left out are guessed from the
	// clips' names: "Armature|Running" is taken for [Run].
	Clips map[State]string
	// Directions names the clips for going other than forward, for [Walk], [Run]
	// and [Crouch]. Those left out are guessed too, as from "Walk_Back".
	Directions map[State]Directions
	// Spine names the bone that carries the upper body and not the legs. With no
	// clip for going sideways, the legs turn under it. It is guessed if empty.
	Spine string
}

// Directions are the names of one gait's clips.
type Directions struct {
	// Back, Left and Right are as the character sees them.
	Back, Left, Right string
}

func (d Directions) names() [sideCount]string {
	return [sideCount]string{back: d.Back, left: d.Left, right: d.Right}
}

// Validate reports a number that is out of range, or a clip or bone that the model lacks.
func (s Settings) Validate(model *mesh.Model) error {
	if model == nil {
		return errors.New("the model is nil")
	}
	if !(s.Scale >= 0 && s.Scale <= 1e6) {
		return fmt.Errorf("the model's scale is %v: it must be from 0 to 1e6", s.Scale)
	}
	if !(float64(s.Rotation.Length()) < math.Inf(1)) {
		return fmt.Errorf("the model's rotation is %v: it must be three numbers of degrees", s.Rotation)
	}
	names := model.ClipNames()
	for _, state := range slices.Sorted(maps.Keys(s.Clips)) {
		if state >= stateCount {
			return fmt.Errorf("%v is not a state", state)
		}
		if name := s.Clips[state]; name != "" && exactly(name, names) == noClip {
			return fmt.Errorf("the model has no clip %q for %v; it has %q", name, state, names)
		}
	}
	for _, state := range slices.Sorted(maps.Keys(s.Directions)) {
		if !isGait(state) {
			return fmt.Errorf("%v has no directions: only walk, run and crouch do", state)
		}
		for _, name := range s.Directions[state].names() {
			if name != "" && exactly(name, names) == noClip {
				return fmt.Errorf("the model has no clip %q for %v; it has %q", name, state, names)
			}
		}
	}
	_, err := findBone(model, s.Spine)
	return err
}

func (s Settings) rotation() mgl64.Quat {
	about := func(degrees float32, axis mgl64.Vec3) mgl64.Quat {
		return mgl64.QuatRotate(mgl64.DegToRad(float64(degrees)), axis)
	}
	return about(s.Rotation.Z, mgl64.Vec3{0, 0, 1}).Mul(about(s.Rotation.Y, mgl64.Vec3{0, 1, 0})).Mul(about(s.Rotation.X, mgl64.Vec3{1, 0, 0}))
}

// measure returns the turned model's height, and the point that belongs at the
// character's feet: under its origin, unless that lies outside it.
func (s Settings) measure(model *mesh.Model) (height float64, feet mgl64.Vec3, err error) {
	whole, err := model.Mesh()
	if err != nil {
		return 0, feet, err
	}
	turn := s.rotation().Mat4().Mat3()
	for i, v := range whole.Vertices {
		whole.Vertices[i] = turn.Mul3x1(v)
	}
	low, high := whole.Bounds()
	if height = high[1] - low[1]; height < 1e-9 {
		return 0, feet, errors.New("the model is flat, so it cannot be fitted to a height: give it a scale or a rotation")
	}
	if low[0] > 0 || high[0] < 0 || low[2] > 0 || high[2] < 0 {
		feet = low.Add(high).Mul(0.5)
	}
	feet[1] = low[1]
	return height, feet, nil
}
