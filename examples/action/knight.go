package main

import (
	"image/color"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers/animate"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/plugin/view/model"
)

// costume is a model, with the names of two of its clips and of a bone.
type costume struct {
	model             *mesh.Model
	slash, roll, hand string
	grip              float64 // m along that bone's X, where the sword is held
}

// dress puts a costume and a sword on the hero. The game runs the same without.
func dress(g *game, c costume) *animate.Animator {
	worn := must(model.New(c.model))
	animator := must(animate.Attach(g.world, g.hero.Character, worn, animate.Settings{}))
	hand := must(worn.Socket(c.hand))
	draw(hand, box(0.03, 0.09, 0.9), view.Look{Color: steel}, math32.Vector3{X: float32(c.grip), Z: 0.55})
	draw(hand, box(0.06, 0.28, 0.05), view.Look{Color: gold}, math32.Vector3{X: float32(c.grip), Z: 0.1})
	clips := map[move]string{slash: c.slash, roll: c.roll}
	g.hero.onMove = func(m move) {
		check(animator.Play(animate.Action{Clip: clips[m], InPlace: true, Fade: 0.05}))
	}
	return animator
}

// knight makes a figure of boxes with its clips, where a game would load a file.
func knight() *mesh.Model {
	const hips, legL, legR, spine, armL, armR = 0, 1, 2, 3, 4, 5
	type vec = mgl64.Vec3
	bone := func(name string, parent int, at vec, parts ...*mesh.Part) mesh.Node {
		return mesh.Node{Name: name, Parent: parent, Position: at, Rotation: mgl64.QuatIdent(), Scale: vec{1, 1, 1}, Parts: parts}
	}
	leg, arm := block(ink, vec{-0.1, -0.85, -0.1}, vec{0.1, 0, 0.1}), block(steel, vec{-0.07, -0.6, -0.08}, vec{0.07, 0.08, 0.08})
	nodes := []mesh.Node{
		bone("hips", -1, vec{0, 0.85, 0}),
		bone("left leg", hips, vec{0.12, 0, 0}, leg), bone("right leg", hips, vec{-0.12, 0, 0}, leg),
		bone("spine", hips, vec{}, block(blue, vec{-0.23, -0.05, -0.14}, vec{0.23, 0.62, 0.14}),
			block(steel, vec{-0.15, 0.64, -0.15}, vec{0.15, 0.95, 0.15}), block(ink, vec{-0.12, 0.79, 0}, vec{0.12, 0.84, 0.16})),
		bone("left arm", spine, vec{0.3, 0.54, 0}, arm), bone("right arm", spine, vec{-0.3, 0.54, 0}, arm),
		bone("hand", armR, vec{0, -0.55, 0}),
	}
	gait := func(name string, seconds float64, reach float32) mesh.Clip {
		return clip(name, seconds, swing(legL, reach, -reach, reach), swing(legR, -reach, reach, -reach), swing(armL, -reach, reach, -reach), swing(armR, 30, 10, 30))
	}
	shift := func(places ...mgl32.Vec4) mesh.Channel { return mesh.Channel{Node: hips, Values: places} }
	return &mesh.Model{Nodes: nodes, Clips: []mesh.Clip{
		clip("idle", 3, swing(armR, 20, 25, 20)), gait("walk", 0.9, 25), gait("run", 0.55, 48),
		clip("jump", 0.3, swing(legL, 10, 50), swing(legR, 0, -25), swing(armL, 0, -40), swing(armR, 30, 70)),
		clip("hang", 2, swing(armL, 150, 150), swing(armR, 150, 150), swing(legL, 0, 10, 0)),
		clip("mantle", 0.6, swing(armL, 150, 20), swing(armR, 150, 20), swing(spine, 0, -35), swing(legL, 0, 75)),
		clip("slash", 0.45, swing(armR, 90, 170, 40, -10, 20), swing(spine, 0, 10, -25, -25, 0), swing(legL, 0, 20, 40, 30, 0), swing(legR, 0, -20, -35, -25, 0),
			shift(mgl32.Vec4{0, 0.85, 0}, mgl32.Vec4{0, 0.82, 0.2}, mgl32.Vec4{0, 0.7, 1.1}, mgl32.Vec4{0, 0.75, 1.5}, mgl32.Vec4{0, 0.85, 1.5})),
		clip("roll", rollTime, swing(hips, 0, -90, -180, -270, -360), swing(spine, -20, -70, -70, -70, 0), swing(legL, 0, 70, 70, 70, 0), swing(legR, 0, 70, 70, 70, 0),
			shift(mgl32.Vec4{0, 0.85}, mgl32.Vec4{0, 0.9}, mgl32.Vec4{0, 0.45}, mgl32.Vec4{0, 0.25}, mgl32.Vec4{0, 0.85})),
	}}
}

// clip spreads each channel's keys evenly over a time.
func clip(name string, seconds float64, channels ...mesh.Channel) mesh.Clip {
	for i := range channels {
		c := &channels[i]
		for key := range c.Values {
			c.Times = append(c.Times, float32(seconds*float64(key)/float64(len(c.Values)-1)))
		}
	}
	return mesh.Clip{Name: name, Duration: seconds, Channels: channels}
}

// swing turns a bone through some angles, in degrees. More brings a limb that hangs forward.
func swing(node int, angles ...float32) mesh.Channel {
	c := mesh.Channel{Node: node, Property: mesh.Rotation}
	for _, angle := range angles {
		q := mgl32.QuatRotate(mgl32.DegToRad(-angle), mgl32.Vec3{1, 0, 0})
		c.Values = append(c.Values, q.V.Vec4(q.W))
	}
	return c
}

func block(paint color.NRGBA, low, high mgl64.Vec3) *mesh.Part {
	p, ends := &mesh.Part{Material: &mesh.Material{Color: paint}}, [2]mgl64.Vec3{low, high}
	for i := range 8 {
		p.Vertices = append(p.Vertices, mgl64.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
	}
	for _, f := range [][4]uint32{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		p.Triangles = append(p.Triangles, [3]uint32{f[0], f[1], f[2]}, [3]uint32{f[0], f[2], f[3]})
	}
	return p
}
