package scenery

import (
	"cmp"
	"image/color"
	"time"

	"github.com/g3n/engine/graphic"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/animate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/view"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
)

// A figure is what is drawn for a character.
type figure interface {
	update(elapsed time.Duration)
	dispose()
}

func (s *Scenery) drawCharacter(e *livescene.Entity) error {
	if e.Doc.Model != nil {
		return s.wearModel(e)
	}
	look := view.Look{Color: cmp.Or(e.Doc.Color, color.NRGBA{R: 0xe8, G: 0x50, B: 0x3a, A: 255}), Glow: e.Doc.Glow}
	d := &dummy{entity: e}
	for i, unit := range [2]plugin.Shape{plugin.Box{Size: mgl64.Vec3{1, 3, 1}}, plugin.Capsule{Radius: 0.5, Height: 3}} {
		shape, err := s.props.geometry(unit, nil)
		if err != nil {
			return err
		}
		d.shapes[i] = graphic.NewMesh(shape, s.props.material(look, false))
		s.add(e.Node, d.shapes[i])
	}
	s.figures = append(s.figures, d)
	return nil
}

// A dummy shows a character as its box or its capsule.
type dummy struct {
	entity *livescene.Entity
	shapes [2]*graphic.Mesh // a box and a capsule, 1 m wide and 3 m tall
}

func (d *dummy) update(time.Duration) {
	c := d.entity.Character()
	if c == nil {
		return
	}
	_, isBox := c.(*controllers.Box)
	width, height := float32(c.Settings().Width), float32(c.Height())
	for i, shape := range d.shapes {
		shape.SetVisible(isBox == (i == 0))
		shape.SetPositionY(height / 2)
		shape.SetScale(width, height/3, width)
	}
}

func (d *dummy) dispose() {} // its meshes are among the scenery's added nodes

// A costume is a model that a character wears.
type costume struct {
	entity    *livescene.Entity
	character controllers.Character
	animator  *animate.Animator
}

func (s *Scenery) wearModel(e *livescene.Entity) error {
	wanted := e.Doc.Model
	drawn, err := s.props.model(wanted.File, e.Doc)
	if err != nil {
		return err
	}
	settings := animate.Settings{Scale: wanted.Scale, Rotation: vectorOf(wanted.Rotation), Clips: map[animate.State]string{}}
	clips := wanted.Clips.ByState()
	for state := animate.Idle; state <= animate.Mantle; state++ {
		if clip, named := clips[state.String()]; named {
			settings.Clips[state] = clip
		}
	}
	animator, err := animate.Attach(s.live.World(), e.Character(), drawn, settings)
	if err != nil {
		drawn.Dispose()
		return err
	}
	s.Adopt(animator)
	s.figures = append(s.figures, &costume{e, e.Character(), animator})
	return nil
}

func (c *costume) update(elapsed time.Duration) {
	now := c.entity.Character()
	if now == nil || !now.InWorld() {
		return
	}
	if now != c.character { // its controller was swapped
		c.character = now
		c.animator.Follow(now)
	}
	c.animator.Update(elapsed)
}

func (c *costume) dispose() { c.animator.Dispose() }
