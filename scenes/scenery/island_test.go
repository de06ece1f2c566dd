package scenery

import (
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes"
)

var north, south, east = vec(0, 0, -1), vec(0, 0, 1), vec(1, 0, 0)

// trials holds, for each station, what its sign promises. Each starts where the
// demo's tour puts the player.
var trials = map[string]func(*visit){
	"Crates": func(v *visit) {
		v.walkTo(-7, 3)
		v.expect("the light crate's z", v.body("crate").Z, -2, 2.5)
		v.walkTo(-5, 5)
		v.push(north, 2)
		v.expect("the iron crate's z", v.body("iron crate").Z, 2.95, 3.05)
	},
	"Stairs": func(v *visit) {
		for _, x := range []float32{-16, -14, -12} {
			v.walkTo(x, 6)
			v.walkTo(x, -1)
			v.expectHeight(2)
			v.walkTo(x, 6)
			v.expectHeight(0)
		}
	},
	"Slopes": func(v *visit) {
		for _, x := range []float32{-25.05, -23.35, -21.65} {
			v.walkTo(x, 7)
			v.walkTo(x, -1)
			v.expectHeight(2)
			v.walkTo(x, 7)
		}
		v.walkTo(-19.95, 7)
		v.push(north, 3)
		v.expect("the height on 60°", v.hero.Feet().Y, -0.05, 0.6)
	},
	"Slope blocks": func(v *visit) {
		v.walkTo(-30.5, 0.5)
		v.expectHeight(2)
		v.walkTo(-30.5, -5)
		v.expectHeight(0)
	},
	"Pool": func(v *visit) {
		v.walkTo(7, 3)
		v.wait(2)
		v.expect("the height afloat", v.hero.Feet().Y, -1.75, -1)
		v.push(vec(0, -1, 0), 2)
		v.expect("the height after a dive", v.hero.Feet().Y, -3.05, -2.5)
		v.walkTo(7, -6)
		v.expectHeight(0)
	},
	"Seesaw": func(v *visit) {
		v.walkTo(16, 4)
		v.walkTo(16, -1)
		v.wait(1.5)
		v.expect("the height at the far end, which began at 1.27 m", v.hero.Feet().Y, 0.2, 0.5)
	},
	"Swing": func(v *visit) {
		v.put(offset(v.body("swing"), vec(0, 1, 0), 0.15))
		v.wait(0.5)
		check(v, v.scene.Body("swing").ApplyImpulse(vec(0, 0, 100)))
		v.wait(5)
		v.expectAt(v.body("swing"), 1)
		v.put(vec(24.6, 0, 5))
		v.hero.Move(north)
		v.until("the ball swings", func() bool { return v.body("pendulum").Z < 0 })
		ball, pivot := v.body("pendulum"), vec(24.6, 4.9, 1)
		v.expect("the rope's length", ball.DistanceTo(&pivot), 3.75, 3.85)
	},
	"Turntable": func(v *visit) {
		v.push(north, 1)
		v.wait(0.5)
		from := v.hero.Feet()
		v.wait(4.5) // half a turn
		v.expectAt(vec(62-from.X, 0.31, 4-from.Z), 0.1)
	},
	"Press": func(v *visit) {
		v.put(vec(-7, 0, -14))
		v.until("it is crushed", func() bool { return v.events[plugin.OnCrush] > 0 })
		v.wait(1)
		v.expectHeight(0)
	},
	"Moving wall": func(v *visit) {
		v.put(vec(-15, 0, -13.5))
		v.until("the wall has crossed", func() bool { return v.body("wall").X > -12.01 })
		v.expect("the hero's x", v.hero.Feet().X, -11.5, -11)
	},
	"Conveyor": func(v *visit) {
		v.walkTo(-24, -9)
		v.push(north, 0.6)
		v.wait(0.5)
		v.expect("the speed northward", -v.hero.Velocity().Z, 1.95, 2.05)
	},
	"Ice": func(v *visit) {
		v.push(north, 1)
		from := v.hero.Feet().Z
		v.wait(1)
		v.expect("the slide, which is 0.4 m on grass", from-v.hero.Feet().Z, 2, 5)
	},
	"Door": func(v *visit) {
		v.walkTo(7.3, -15.5)
		v.expect("the door's z", v.body("door").Z, -13.4, -12.9)
	},
	"Layers": func(v *visit) {
		v.walkTo(16.5, -9)
		v.push(north, 3)
		v.expect("the hero's z at the red pane", v.hero.Feet().Z, -13.7, -13.5)
		v.expect("the ball's z", v.body("layer ball").Z, -100, -14)
		v.walkTo(13.5, -12)
		v.walkTo(13.5, -16)
	},
	"Crawlway": func(v *visit) {
		v.push(north, 2.5)
		v.expect("the hero's z, standing", v.hero.Feet().Z, -12, -11)
		v.hero.Crouch(true)
		v.walkTo(23, -14.5)
		v.hero.Crouch(false)
		v.wait(0.3)
		v.expect("the height under the roof", float32(v.hero.Height()), 1.15, 1.5)
		v.walkTo(23, -20)
		v.expect("the height outside", float32(v.hero.Height()), 1.79, 1.81)
	},
	"Trigger": func(v *visit) {
		v.walkTo(31, -18)
		v.expect("enters", float32(v.events[plugin.OnEnter]), 1, 1)
		v.expect("exits", float32(v.events[plugin.OnExit]), 1, 1)
	},
	"Tunnel": func(v *visit) {
		v.walkTo(0, -34)
		v.expect("the camera's height", v.scene.Camera().Eye().Y, 0, 2)
		v.walkTo(0, -36.5)
		v.expectHeight(0)
	},
	"Ladder": func(v *visit) {
		v.hero.Move(vec(0, 0.7, -0.7))
		v.until("it is on the hill", func() bool { return v.hero.Feet().Z < -27.5 })
		v.push(math32.Vector3{}, 1)
		v.expectHeight(4)
	},
	"Edge guard": func(v *visit) {
		v.hero.Crouch(true)
		v.push(south, 6)
		v.push(east, 1)
		v.expectAt(vec(-13, 4, -22), 0.6)
	},
	"Jumps": func(v *visit) {
		for i, x := range []float32{-26, -23, -20, -16} {
			v.hero.Move(east)
			v.until("it is near the next post", func() bool { return v.hero.Feet().X > x-2.6 })
			v.hero.Jump()
			v.wait(0.1)
			v.until("it lands", func() bool {
				v.hero.Move(vec(x-0.5-v.hero.Feet().X, 0, 0))
				return v.hero.Ground() == controllers.Grounded
			})
			v.walkTo(x-0.5, -28)
			v.expectHeight(float32(i + 1))
		}
	},
	"Lift": func(v *visit) {
		v.until("the lift is up", func() bool { return v.body("lift").Y > 3.8 })
		v.until("the lift is down", func() bool { return v.body("lift").Y < 0.17 })
		v.walkTo(7, -24.5)
		v.until("the lift is up", func() bool { return v.body("lift").Y > 3.8 })
		v.walkTo(7, -28)
		v.expectHeight(4)
	},
	"Sliding platform": func(v *visit) {
		v.until("the ferry has left", func() bool { return v.body("ferry").X > 15 })
		v.until("the ferry is back", func() bool { return v.body("ferry").X < 12.56 })
		v.walkTo(12.5, -28.5)
		v.until("the ferry has crossed", func() bool { return v.body("ferry").X > 19.44 })
		v.walkTo(22, -28.5)
		v.expectHeight(4)
	},
	"Mantling": func(v *visit) {
		v.walkTo(20.5, -23.5)
		v.hero.Jump()
		v.push(north, 1)
		v.wait(0.5)
		v.expectHeight(2)
		v.put(vec(24, 0, -23.5))
		v.wait(0.1)
		v.hero.Jump()
		v.push(north, 1.5)
		v.expectHeight(3 - 1.9)
		v.hero.Jump()
		v.wait(1.5)
		v.expectHeight(3)
	},
	"Slide": func(v *visit) {
		v.push(north, 1.2)
		v.until("it is in the sea", func() bool { return v.hero.Mode() == controllers.Swimming })
		v.expect("the hero's z", v.hero.Feet().Z, -60, -52)
	},
	"Plate": func(v *visit) {
		v.walkTo(-28, 12)
		v.push(south, 1.5)
		v.expect("the hero's z at the shut gate", v.hero.Feet().Z, 15.4, 15.5)
		v.walkTo(-27, 10)
		v.walkTo(-24, 10)
		v.walkTo(-24, 14)
		v.walkTo(-28, 13)
		v.walkTo(-28, 18)
		v.expect("the gate's rise", v.body("gate").Y-1.52, 2.35, 2.45)
	},
	"Raft": func(v *visit) {
		v.push(east, 0.9)
		v.wait(3)
		raft := v.body("raft")
		v.walkTo(raft.X, raft.Z)
		v.wait(6)
		// 1,125 kg and 80 more displace 0.134 m under 9 m².
		v.expect("the raft's draught", -3.25-(v.body("raft").Y-0.25), 0.128, 0.14)
		v.expectHeight(-3.25 + 0.5 - 0.134)
	},
	"Building plot": func(v *visit) {
		v.walkTo(-13.5, 17.5)
		v.expectHeight(0)
	},
	"Not loaded": func(v *visit) {
		v.push(south, 3)
		v.expectAt(vec(27, 0, 15.7), 0.1)
		check(v, v.scene.Grid().SetLoaded(voxel.Cell{X: 24, Y: -1, Z: 16}, voxel.Cell{X: 29, Y: 2, Z: 19}, true))
		v.walkTo(27, 18)
	},
	"Wanderers": func(v *visit) {
		for _, name := range []string{"box-1", "box-2", "capsule-1", "capsule-2"} {
			walker := v.scene.Character(name)
			from := walker.Feet()
			v.until(name+" has moved", func() bool { at := walker.Feet(); return at.DistanceTo(&from) > 1 })
		}
	},
}

func TestEveryStationKeepsItsPromise(t *testing.T) {
	stations := open(t, scenes.Embedded(), "island.json", Options{}).scenery.Stations()
	if len(stations) != len(trials) {
		t.Errorf("%d stations have %d trials", len(stations), len(trials))
	}
	for name, trial := range trials {
		for _, kind := range []string{"capsule", "box"} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				v := open(t, scenes.Embedded(), "island.json", Options{OwnCharacters: true})
				if kind == "box" {
					var err error
					v.hero, err = controllers.Swap(v.hero)
					check(t, err)
				}
				v.hop(name)
				trial(v)
			})
		}
	}
}

func TestSwimmerWalksOutOfTheSea(t *testing.T) {
	v := open(t, scenes.Embedded(), "island.json", Options{})
	v.put(vec(8, -3, 50))
	v.until("it swims", func() bool { return v.hero.Mode() == controllers.Swimming })
	v.walkTo(8, 31)
	v.walkTo(0, 31)
	v.walkTo(0, 20)
	v.expectHeight(0)
}

func TestPastTheEndOfTheSeaYouStartAgain(t *testing.T) {
	v := open(t, scenes.Embedded(), "island.json", Options{})
	v.put(vec(298, -4.5, 0))
	v.hero.Move(vec(1, 0, 0))
	v.until("it falls", func() bool { return v.hero.Feet().Y < -20 })
	v.hero.Move(vec(0, 0, 0))
	v.wait(2)
	v.expectAt(vec(0, 0, 15), 0.01)
}

func TestIslandIsAtRestWhenLeftAlone(t *testing.T) {
	v := open(t, scenes.Embedded(), "island.json", Options{})
	starts := map[string]math32.Vector3{}
	for _, name := range []string{"crate", "iron crate", "ball", "puck", "door", "seesaw", "layer ball", "gate", "raft"} {
		starts[name] = v.body(name)
	}
	v.wait(30)
	v.expectAt(vec(0, 0, 15), 0.01)
	for name, start := range starts {
		now := v.body(name)
		v.expect("the way that the "+name+" went", now.DistanceTo(&start), 0, 0.03)
	}
}

func TestPlanetCanBeWalkedRound(t *testing.T) {
	v := open(t, scenes.Embedded(), "planet.json", Options{})
	for _, pole := range []float32{-1, 1} {
		v.until("it reaches the pole", func() bool {
			feet, ahead := v.hero.Feet(), v.hero.Up()
			v.expect("the distance from the centre", feet.Length(), 11.9, 12.6)
			v.hero.Move(vec(0, ahead.Z, -ahead.Y))
			return feet.Y*pole > 11.8
		})
	}
}

func TestPlanetsHutCanBeClimbed(t *testing.T) {
	v := open(t, scenes.Embedded(), "planet.json", Options{})
	frame := v.scene.Node("hut").MatrixWorld()
	start, roof := vec(0, 10.4, 6.1), vec(0, 13.5, 0)
	v.put(*start.ApplyMatrix4(&frame))
	v.wait(0.5)
	roof.ApplyMatrix4(&frame)
	v.until("it is on the roof", func() bool {
		way := offset(roof, v.hero.Feet(), -1)
		v.hero.Move(way)
		return way.Length() < 0.3
	})
}

func TestCrowdStaysOnItsSquare(t *testing.T) {
	v := open(t, scenes.Embedded(), "crowd.json", Options{OwnCharacters: true})
	v.wait(5)
	walking := 0
	for _, e := range v.scenery.shadows.casters {
		feet, velocity := e.Character().Feet(), e.Character().Velocity()
		v.expect("a walker's height", feet.Y, -0.01, 4)
		if velocity.Length() > 0.3 {
			walking++
		}
	}
	v.expect("the characters", float32(len(v.scenery.shadows.casters)), 1001, 1001)
	v.expect("those that walk", float32(walking), 500, 1000)
}
