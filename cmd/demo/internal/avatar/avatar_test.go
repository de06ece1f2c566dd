package avatar

import (
	"image/color"
	"testing"
	"time"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/surefoot-go/surefoot/internal/footing/footingtest"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func dress(yard *footingtest.Yard) *Avatar {
	a := NewWardrobe(yard.World).Dress(yard.Hero, color.NRGBA{})
	yard.EachFrame = func(elapsed time.Duration) { a.Update(elapsed, yard.Hero.Feet()) }
	return a
}

// skinned moves a vertex as the shader does.
func skinned(b *bones, v vertex) (sum mgl32.Vec3) {
	for _, in := range v.influences {
		sum = sum.Add(b.carry(in.bone, v.position).Mul(in.weight))
	}
	return sum
}

// extent returns the box of the posed mesh under a transform.
func extent(f *figure, s *surface, transform mgl32.Mat4) (low, high mgl32.Vec3) {
	f.solve()
	low, high = mgl32.Vec3{99, 99, 99}, mgl32.Vec3{-99, -99, -99}
	for _, v := range s.vertices {
		for axis, x := range mgl32.TransformCoordinate(skinned(&f.bones, v), transform) {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low, high
}

func worldExtent(yard *footingtest.Yard, a *Avatar) (low, high mgl32.Vec3) {
	yard.Scene.UpdateMatrixWorld()
	return extent(&a.figure, a.wardrobe.surfaces[near], mgl32.Mat4(a.MatrixWorld()))
}

// ball returns where the ball of a foot is in the world.
func ball(yard *footingtest.Yard, a *Avatar, side int) mgl32.Vec3 {
	yard.Scene.UpdateMatrixWorld()
	a.solve()
	return mgl32.TransformCoordinate(a.bones.carry(foot+side*limbBones, mgl32.Vec3{outward(side) * legX, 0, toeZ}), mgl32.Mat4(a.MatrixWorld()))
}

func TestFitsItsCharacter(t *testing.T) {
	for _, size := range []struct{ height, width, crouch float64 }{{1.8, 0.6, 1.2}, {1.8, 0.6, 0.9}, {0.9, 0.5, 0.6}, {3, 1.4, 2}} {
		yard := footingtest.NewYard(t)
		settings := yard.Hero.Settings()
		settings.Height, settings.Width, settings.CrouchHeight = size.height, size.width, size.crouch
		if err := yard.Hero.SetSettings(settings); err != nil {
			t.Fatal(err)
		}
		a := dress(yard)
		yard.Run(0.5)
		low, high := worldExtent(yard, a)
		if math32.Abs(low[1]) > 0.005 || math32.Abs(high[1]/float32(size.height)-1) > 0.01 || high[0]-low[0] < 1.2*float32(size.width) {
			t.Errorf("%v: stands from %v to %v", size, low, high)
		}
		yard.Hero.Crouch(true)
		yard.Run(0.4)
		yard.Hero.Move(math32.Vector3{Z: 1})
		for range 20 {
			if low, high = worldExtent(yard, a); low[1] < -0.03 || high[1] > float32(size.crouch)+0.01 {
				t.Fatalf("%v: crouches from %v to %v", size, low[1], high[1])
			}
			yard.Run(0.05)
		}
	}
}

func TestPlantedFeetDoNotSlide(t *testing.T) {
	for _, share := range []float32{0.1, 0.3, 0.6, 1} {
		yard := footingtest.NewYard(t)
		a := dress(yard)
		yard.Hero.Move(math32.Vector3{X: share})
		yard.Run(0.7)
		var marks []mgl32.Vec3 // one for each step, not for each frame
		for range 150 {
			yard.Run(0.008)
			// From when the heel has come down until the toes leave.
			if part := a.motion.gait.phase / a.motion.gait.duty(); part < 0.25 || part > 1 {
				continue
			}
			at := ball(yard, a, 0)
			if math32.Abs(at[1]) > 0.01 {
				t.Fatalf("at %v of top speed, a planted foot is at %v", share, at)
			}
			if len(marks) == 0 || at.Sub(marks[len(marks)-1]).Len() > 0.015 {
				marks = append(marks, at)
			}
		}
		if len(marks) < 1 || len(marks) > 4 {
			t.Errorf("at %v of top speed, the left foot stood at %v within a second", share, marks)
		}
	}
}

func TestStandsAcrossASlopeAndAStep(t *testing.T) {
	for name, c := range map[string]struct {
		shape  voxel.Shape
		tread  int
		ground func(x float32) float32
	}{
		"slope": {voxel.Slope(), 1, func(x float32) float32 { return x - 1 }},
		"step":  {voxel.Cube(), 4, func(x float32) float32 { return 0.25 * math32.Floor(x) }},
	} {
		yard := footingtest.NewYard(t)
		yard.Climb(c.shape, c.tread)
		a := dress(yard)
		if err := yard.Hero.Teleport(math32.Vector3{X: 2.02, Y: 1.5}); err != nil {
			t.Fatal(err)
		}
		yard.Run(2)
		for side := range 2 {
			if at := ball(yard, a, side); math32.Abs(at[1]-c.ground(at[0])) > 0.025 {
				t.Errorf("%s: foot %d is at %v", name, side, at)
			}
		}
	}
}

// Every change of action has to stay inside the box that g3n culls by, and
// move no part faster than a sprinter's foot.
func TestActionsBlendWithoutJumps(t *testing.T) {
	s := newSurface(middle)
	box := s.geometry(new(outfit)).BoundingBox()
	for from := range actionCount {
		for to := range actionCount {
			f := &figure{motion: newMotion(from, 0)}
			var last bones
			for frame := range 60 {
				now := cue{from, mgl32.Vec3{0, -3, 4}, 1}
				if frame > 10 {
					now.action = to
				}
				f.motion.advance(now, 1.0/120)
				low, high := extent(f, s, mgl32.Ident4())
				if !(low[0] > box.Min.X && low[1] > box.Min.Y && low[2] > box.Min.Z && high[0] < box.Max.X && high[1] < box.Max.Y && high[2] < box.Max.Z) {
					t.Fatalf("action %d to %d reaches from %v to %v", from, to, low, high)
				}
				for _, v := range s.vertices {
					if moved := skinned(&f.bones, v).Sub(skinned(&last, v)).Len(); frame > 0 && moved > 0.3 {
						t.Fatalf("action %d to %d moves %v by %v m in frame %d", from, to, v.position, moved, frame)
					}
				}
				last = f.bones
			}
		}
	}
}

// Crouching up a high step brings the thigh right round to the line of the spine.
func TestTheHipFollowsATightFoldSmoothly(t *testing.T) {
	var b, last bones
	for step := range 100 {
		p := pose{hips: mgl32.Vec3{0, 0.4, 0}, pelvis: angles{0.02 * float32(step)}}
		p.ankles[0] = mgl32.Vec3{legX, 0.2, 0.25}
		b.solve(&p)
		if step > 0 && !(b[hip].Col(1).Sub(last[hip].Col(1)).Len() < 0.04) {
			t.Fatalf("at a bow of %v radians the hip flips from %v to %v", p.pelvis[0], last[hip].Col(1), b[hip].Col(1))
		}
		last = b
	}
}

// gather returns how many indices the throng draws of a 10 m cube about (x, 0, 0).
func gather(yard *footingtest.Yard, a *Avatar, x float32) int {
	yard.Scene.UpdateMatrixWorld()
	a.wardrobe.throng.gather(mgl32.Ortho(x-5, x+5, -5, 5, -5, 5))
	return len(a.wardrobe.throng.GetGeometry().Indices())
}

func TestTheThrongDrawsWhoeverIsInSight(t *testing.T) {
	yard := footingtest.NewYard(t)
	a := dress(yard)
	if err := yard.Hero.Teleport(math32.Vector3{X: 8}); err != nil {
		t.Fatal(err)
	}
	yard.Run(0.5)
	a.Update(0, math32.Vector3{Z: 80})
	if gather(yard, a, 0) != 0 || gather(yard, a, 8) == 0 {
		t.Fatal("it should be drawn only when in view")
	}
	box := a.wardrobe.throng.GetGeometry().BoundingBox()
	if math32.Abs(box.Min.X+box.Max.X-16) > 0.1 || math32.Abs(box.Max.Y-figureHeight) > 0.02 {
		t.Errorf("drawn in %v", box)
	}
	if yard.Hero.Parent().SetVisible(false); gather(yard, a, 8) != 0 {
		t.Error("drawn while hidden")
	}
	a.Dispose()
	if a.wardrobe.Dispose(); len(yard.Scene.Children()) != 2 {
		t.Error("the throng is left in the scene")
	}
}

func TestDetailDropsWithDistance(t *testing.T) {
	yard := footingtest.NewYard(t)
	a := dress(yard)
	for level, distance := range map[detail]float32{near: 3, middle: 15, far: 80} {
		a.Update(footingtest.Frame, math32.Vector3{Z: distance})
		count := gather(yard, a, 0)
		if a.Renderable() {
			count += len(a.GetGeometry().Indices())
		}
		if want := len(a.wardrobe.surfaces[level].indices); count != want {
			t.Errorf("%d indices are drawn at %v m, want %d", count, distance, want)
		}
	}
	if count := testing.AllocsPerRun(5, func() { a.Update(footingtest.Frame, math32.Vector3{}); a.solve() }); count > 0 {
		t.Errorf("a frame allocates %v times", count)
	}
	a.Dispose()
	a.Dispose()
	if len(yard.Hero.Parent().Children()) != 1 || len(a.GetGeometry().VBOs()) == 0 {
		t.Error("disposing should detach the avatar and leave the wardrobe's geometry")
	}
}

func TestFallingIsNoTPose(t *testing.T) {
	for speed := float32(0); speed < 20; speed++ {
		for clock := float32(0); clock < 0.5; clock += 0.05 {
			m := motion{cue: cue{action: fall, velocity: mgl32.Vec3{0, -speed, 0}}, clock: clock}
			for _, a := range m.falling().arms {
				if a.spread > mgl32.DegToRad(50) || a.bend < mgl32.DegToRad(40) {
					t.Fatalf("at %v m/s an arm is held as %+v", speed, a)
				}
			}
		}
	}
}
