package window

import (
	"errors"
	"fmt"
	"time"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/builder"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

const (
	buildReach   = 9   // m from the player, or cells if those are larger
	rayReach     = 100 // m
	blastReach   = 25  // m
	blastRadius  = 5   // m
	blastImpulse = 350 // N·s
)

var errNoPlayer = errors.New("this scene has no character")

func (g *game) withPlayer(act func() error) {
	if g.session.Player() == nil {
		g.complain(errNoPlayer)
		return
	}
	g.complain(act())
}

// inScene and inWorld convert a point, since far out the scene's origin follows the player.
func (g *game) inScene(p math32.Vector3) math32.Vector3 {
	return *p.Sub(new(editor.Narrow(g.session.Live().World().Origin())))
}

func (g *game) inWorld(p math32.Vector3) math32.Vector3 {
	return *p.Add(new(editor.Narrow(g.session.Live().World().Origin())))
}

func (g *game) aim() builder.Target {
	eye, forward := g.stage.Sight()
	reach := buildReach * float32(max(1, g.session.Live().Grid().Size()))
	if player := g.session.Player(); player != nil {
		reach += eye.DistanceTo(new(g.inScene(player.Feet())))
	} else {
		reach *= 4
	}
	return g.builder.Aim(eye, forward, reach)
}

// outline marks the block that a click would remove, and the one that it would place.
func (g *game) outline() {
	effects := g.stage.Effects
	effects.Aimed.Hide()
	effects.Planned.Hide()
	if !g.building || g.bare || g.controls != nil && !g.controls.Captured() {
		return
	}
	t := g.aim()
	if t.OnBlock {
		effects.Aimed.Show(g.session, t.Spot(t.Block), g.session.At(t.Spot(t.Block)))
	}
	// Where a cube goes against a block is plain enough without a second outline.
	if t.CanPlace && (!t.OnBlock || t.Piece.Block.Shape != voxel.Cube()) && g.session.Fits(t.Spot(t.Free), t.Piece) {
		effects.Planned.Show(g.session, t.Spot(t.Free), t.Piece)
	}
}

// sighted returns what lies under the crosshair within reach metres of the player.
func (g *game) sighted(reach float32) (hit plugin.Hit, found bool) {
	eye, forward := g.stage.Sight()
	reach += float32(g.stage.Camera().Distance())
	filter := plugin.Filter{Origin: g.session.Live().World().Origin()}
	if player := g.session.Live().Player(); player != nil {
		filter.Skip = player.Node
	}
	if hit, found = g.session.Live().World().Raycast(math32.NewRay(&eye, &forward), reach, filter); !found {
		hit.Point = *eye.Add(forward.MultiplyScalar(reach))
	}
	return hit, found
}

func (g *game) fireRay() {
	hit, found := g.sighted(rayReach)
	eye, forward := g.stage.Sight()
	// It starts by the player's hand; from the eye it would be seen end-on.
	_, right := g.stage.Camera().Heading()
	hand := *eye.Clone().Add(&math32.Vector3{Y: -0.3})
	if player := g.session.Player(); player != nil {
		up := player.Up()
		hand = *new(g.inScene(player.Feet())).Add(up.MultiplyScalar(0.7 * float32(player.Height())))
	}
	hand.Add(right.MultiplyScalar(0.25))
	g.stage.Effects.Ray(hand, hit.Point, found)
	if !found {
		g.say("The ray hit nothing")
		return
	}
	g.say(fmt.Sprintf("The ray hit %s at %.1f m", g.describe(hit), hand.DistanceTo(&hit.Point)))
	hit.Point = g.inWorld(hit.Point)
	g.complain(g.session.Ray(hit, forward))
}

// describe names what a ray hit, and for a character the part.
func (g *game) describe(hit plugin.Hit) string {
	live := g.session.Live()
	name := nameOf(live, hit.Node, hit.Voxel.Block)
	e := live.EntityOf(hit.Node)
	if e == nil || e.Character() == nil {
		return name
	}
	c := e.Character()
	switch share := float64(hit.Point.Sub(new(g.inScene(c.Feet()))).Dot(new(c.Up()))) / c.Height(); {
	case share < 0.47:
		return name + " in the legs"
	case share < 0.83:
		return name + " in the body"
	default:
		return name + " in the head"
	}
}

func (g *game) blast() {
	hit, _ := g.sighted(blastReach)
	g.stage.Effects.Blast(hit.Point, blastRadius)
	// Set off a little under the surface, it throws things up and not just along.
	g.complain(g.session.Blast(g.inWorld(*hit.Point.Sub(hit.Normal.MultiplyScalar(0.8))), blastRadius, blastImpulse))
}

// call makes the wanderers follow the player, or lets them go if any does.
func (g *game) call() error {
	following, all := g.session.Live().Called()
	if all == 0 {
		return errors.New(`no one can be called: this scene has no "wander" with "paths"`)
	}
	if following > 0 {
		g.say("The wanderers go home")
	} else {
		g.say("The wanderers follow you until you press G again. O shows their paths")
	}
	return g.session.Call(following == 0)
}

func (g *game) swap() error {
	if err := g.session.Swap(); err != nil || g.online != nil { // a server takes a moment
		return err
	}
	g.say(map[string]string{
		"Capsule": "Capsule: a rigid body that stands on a ray",
		"Box":     "Box: four box-casts a tick",
	}[typeName(g.session.Player())])
	return nil
}

func (g *game) togglePerson() {
	camera := g.stage.Camera()
	if camera.Distance() == 0 {
		camera.SetDistance(g.thirdPerson)
		return
	}
	g.thirdPerson = camera.Distance()
	camera.SetDistance(0)
}

// step pauses, and runs one tick.
func (g *game) step() {
	g.paused = true
	g.simulate((*editor.Scene).Step)
	g.stage.Animate(g.tickLength())
}

func (g *game) tickLength() time.Duration {
	return time.Duration(float64(time.Second) / g.session.Live().Document().TickRate)
}
