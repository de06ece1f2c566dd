package livescene

import (
	"cmp"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// mover is what characters and moving bodies have in common.
type mover interface {
	State() (position, velocity mgl64.Vec3)
	InWorld() bool
	Teleport(math32.Vector3) error
	ApplyImpulse(math32.Vector3) error
	SetForce(math32.Vector3) error
}

// mover returns nil for an entity that does not move by itself.
func (e *Entity) mover() mover {
	switch {
	case e.character != nil:
		return e.Character()
	case e.Doc.Moves():
		return e.Body
	}
	return nil
}

// act applies an entry's actions on a node, which are known to suit it.
func (s *Scene) act(e *scenedoc.Entry, target *Entity) (err error) {
	if e.Controller != nil {
		if err := changeController(target, e.Controller); err != nil {
			return err
		}
	}
	if err := recast(e, target.Body); err != nil {
		return err
	}
	if e.Teleport != nil {
		err = target.mover().Teleport(scenedoc.Narrow(*e.Teleport))
	}
	if e.Face != nil {
		err = cmp.Or(err, target.Character().Face(scenedoc.Narrow(*e.Face)))
	}
	if target.character != nil {
		if e.Move != nil {
			s.navigator.Stop(target.Character())
		}
		steer(target.Character(), e)
		err = cmp.Or(err, s.order(e, target))
	}
	if d := e.Drive; d != nil {
		err = cmp.Or(err, target.Character().Drive(controllers.Drive{Velocity: scenedoc.Narrow(d.Velocity), Seconds: d.Seconds, Weightless: !d.Gravity}))
	}
	if e.Velocity != nil {
		err = cmp.Or(err, target.Body.SetVelocity(scenedoc.Narrow(*e.Velocity)))
	}
	if e.Spin != nil {
		err = cmp.Or(err, target.Body.SetSpin(scenedoc.Narrow(*e.Spin)))
	}
	if err = cmp.Or(err, send(e, target)); e.Impulse != nil {
		err = cmp.Or(err, target.mover().ApplyImpulse(scenedoc.Narrow(*e.Impulse)))
	}
	if e.Force != nil {
		err = cmp.Or(err, target.mover().SetForce(scenedoc.Narrow(*e.Force)))
	}
	if e.Remove {
		s.detach(target)
		s.removed = append(s.removed, target)
	}
	return err
}

func steer(c controllers.Character, e *scenedoc.Entry) {
	if e.TurnToward != nil {
		c.TurnToward(scenedoc.Narrow(*e.TurnToward))
	}
	if e.Move != nil {
		c.Move(scenedoc.Narrow(*e.Move))
	}
	if e.Jump != nil && *e.Jump {
		c.Jump()
	} else if e.Jump != nil {
		c.ReleaseJump()
	}
	if e.Crouch != nil {
		c.Crouch(*e.Crouch)
	}
	if e.Sprint != nil {
		c.Sprint(*e.Sprint)
	}
	if e.Fly != nil {
		c.Fly(*e.Fly)
	}
}

func changeController(target *Entity, change *scenedoc.Controller) error {
	character := target.Character()
	old := character.Settings()
	now := controllerOf(character, old)
	next := change.Over(now)
	settings := settingsOf(next)
	settings.Layer, settings.Ignores = old.Layer, old.Ignores
	if err := settings.Validate(); err != nil {
		return err
	}
	if next.Type != now.Type {
		swapped, err := controllers.Swap(character)
		if err != nil {
			return err
		}
		character, target.character = swapped, swapped
	}
	return cmp.Or(character.SetSettings(settings), setGravity(character, &next))
}
