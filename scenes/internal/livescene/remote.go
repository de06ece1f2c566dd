package livescene

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// remote is what a scene needs to be played over a network.
type remote struct {
	guests map[int]*Entity
	// forward is set on a client. It takes what only the server may do.
	forward func(scenedoc.Entry) error
}

// Guest puts one more character like the document's player into the scene, beside where that starts.
// One whose node has been removed since an earlier call with the same number comes back.
func (s *Scene) Guest(number int) (*Entity, error) {
	if e := s.guests[number]; e != nil {
		if e.Node.Parent() == nil {
			link.Place(s.world, e.Node, e.Start, scenedoc.Turn(e.Doc.Rotation), e.Doc.Scale)
			s.root.Add(e.Node)
		}
		return e, nil
	}
	b, n := builder{Scene: s}, s.guestNode(number)
	e := b.addEntity(n, nil, n.Transform())
	if s.forward != nil {
		s.fallers = nil
	}
	if err := b.attachCharacter(e); err != nil {
		s.detach(e)
		return nil, err
	}
	if s.guests == nil {
		s.guests = map[int]*Entity{}
	}
	s.guests[number] = e
	return e, nil
}

func (s *Scene) guestNode(number int) *scenedoc.Node {
	shirts := [...]color.NRGBA{{0x9b, 0x59, 0xd0, 255}, {0xe8, 0x6f, 0xb0, 255}, {0x2f, 0xb5, 0x8a, 255}, {0xf2, 0xb7, 0x2e, 255}, {0x3a, 0x86, 0xe8, 255}}
	n := &scenedoc.Node{Name: fmt.Sprint("guest-", number), Scale: mgl64.Vec3{1, 1, 1}, Controller: new(controllerOf(nil, controllers.DefaultSettings()))}
	for n.Label, n.Color = n.Name, shirts[(number-1)%len(shirts)]; s.named[n.Name] != nil; {
		n.Name += "+"
	}
	if i := slices.IndexFunc(s.entities, func(e *Entity) bool { return e.Doc == s.doc.Player() }); i >= 0 {
		model := s.entities[i]
		n.Position, n.Rotation, n.Controller, n.Layer, n.Ignores = model.Start, model.Doc.Rotation, model.Doc.Controller, model.Doc.Layer, model.Doc.Ignores
	} else if bounds := s.doc.Summary().Bounds; bounds != nil {
		n.Position = bounds[0].Add(bounds[1]).Mul(0.5)
		n.Position[1] = bounds[1][1]
	}
	const goldenAngle = 2.39996 // rad: a spiral of them packs evenly
	sin, cos := math.Sincos(goldenAngle * float64(number-1))
	n.Position = n.Position.Add(mgl64.Vec3{cos, 0, sin}.Mul(1.5 * n.Controller.Width * math.Sqrt(float64(number))))
	return n
}

// split returns the parts of an entry that a player does by itself, and the rest.
func split(e scenedoc.Entry) (own, rest scenedoc.Entry) {
	rest = e
	own.At, own.Node = e.At, e.Node
	own.Move, own.Jump, own.Crouch, own.Sprint, own.Fly = e.Move, e.Jump, e.Crouch, e.Sprint, e.Fly
	rest.Move, rest.Jump, rest.Crouch, rest.Sprint, rest.Fly = nil, nil, nil, nil, nil
	own.GoTo, own.TurnToward, rest.GoTo, rest.TurnToward = e.GoTo, e.TurnToward, nil, nil
	own.Look, own.Distance, own.Ray, rest.Look, rest.Distance, rest.Ray = e.Look, e.Distance, e.Ray, nil, nil, nil
	return own, rest
}

// Cede gives a character to a player on another machine. From now on it does not wander, and the script gives it no input.
func (s *Scene) Cede(e *Entity) {
	s.navigator.Stop(e.Character())
	s.wanderers = slices.DeleteFunc(s.wanderers, func(w wanderer) bool { return w.entity == e })
	for i := range s.cues {
		if c := &s.cues[i]; c.target == e {
			_, rest := split(*c.entry)
			c.entry = &rest
		}
	}
}

// Visit makes the scene a client's, in which nothing wanders or respawns by itself.
// Apply then gives forward all of an entry but its input and its view.
func (s *Scene) Visit(forward func(scenedoc.Entry) error) {
	for _, w := range s.wanderers {
		s.navigator.Stop(w.entity.Character())
	}
	s.forward, s.wanderers, s.fallers = forward, nil, nil
}

// Play makes a character a client's player. Of the script it keeps the input for that one, and for a guest the
// input for the document's player. The camera, if there is one or one is wanted, follows it.
func (s *Scene) Play(e *Entity, camera bool) error {
	stead := e
	if slices.Contains(slices.Collect(maps.Values(s.guests)), e) {
		stead, e.Doc.Label = s.player, ""
	}
	s.cues = slices.DeleteFunc(s.cues, func(c cue) bool { return c.entry.Node != "" && c.target != e && c.target != stead })
	for i := range s.cues {
		own, _ := split(*s.cues[i].entry)
		s.cues[i].entry, s.cues[i].target = &own, e
	}
	switch s.player = e; {
	case s.camera != nil:
		return s.camera.Follow(e.Character())
	case camera:
		return (&builder{Scene: s}).attachCamera()
	}
	return nil
}

// delegate returns what a client may do of an entry, and forwards the rest.
func (s *Scene) delegate(e scenedoc.Entry) (scenedoc.Entry, error) {
	if s.forward == nil {
		return e, nil
	}
	own, rest := split(e)
	if rest.At, rest.Node = 0, ""; rest == (scenedoc.Entry{}) {
		return own, nil
	}
	return own, s.forward(rest)
}

// seen returns a mover as the trace tells of it. On a client, a character is where it is drawn.
func (s *Scene) seen(m mover) mover {
	if c, ok := m.(controllers.Character); ok && s.forward != nil {
		return drawnCharacter{c}
	}
	return m
}

type drawnCharacter struct{ controllers.Character }

func (c drawnCharacter) State() (feet, velocity mgl64.Vec3) {
	_, velocity = c.Character.State()
	actor := link.ComponentOf(c.Character.(link.Tied)).Member.(*sim.Actor)
	drawn, _ := actor.Mover.(interface {
		Drawn(share float64) (geom.Vec, geom.Quat)
	}).Drawn(1)
	return drawn.Array(), velocity
}
