package livescene

import (
	"math"
	"slices"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/link"
)

// moment is what goes with one saved world. The order of its list is the format: see package fields before you change it.
type moment struct {
	// removed and boxes index the entities: those that are out, and the characters that are boxes.
	removed, boxes       []int
	viewed               bool
	yaw, pitch, distance float64
	easing               link.Easing
}

func (m *moment) fields(v *fields.Visitor, entities int) {
	indexFields(v, &m.removed, entities)
	indexFields(v, &m.boxes, entities)
	if v.Bool(&m.viewed); !m.viewed {
		return
	}
	e := &m.easing
	v.Between(-1e4, 1e4, &m.yaw, &m.pitch, &m.distance, &e.Rise)
	v.Between(0, 1e5, &e.Head, &e.Boom)
	v.Quat(&e.Frame)
	v.Within(1e5, &e.Up, &e.Lean, &e.Trail)
	v.Bool(&e.Begun)
	v.Within(fields.Furthest, &e.Feet)
	v.Between(0, fields.Furthest, &e.Speed)
	v.Require(math.Abs(e.Up.Len2()-1) < 1e-4)
}

func indexFields(v *fields.Visitor, list *[]int, entities int) {
	fields.List(v, list, entities, func(i *int, v *fields.Visitor) { fields.Whole(v, i, entities-1) })
}

func (s *Scene) indices(some []*Entity) (list []int) {
	among := make(map[*Entity]bool, len(some))
	for _, e := range some {
		among[e] = true
	}
	for i, e := range s.entities {
		if among[e] {
			list = append(list, i)
		}
	}
	return list
}

func (s *Scene) entitiesAt(indices []int) (some []*Entity) {
	for _, i := range indices {
		some = append(some, s.entities[i])
	}
	return some
}

func (s *Scene) moment() (m moment) {
	for i, e := range s.entities {
		if e.Node.Parent() == nil {
			m.removed = append(m.removed, i)
		}
		if isBox(e.Character()) {
			m.boxes = append(m.boxes, i)
		}
	}
	if m.viewed = s.camera != nil; m.viewed {
		m.yaw, m.pitch = s.camera.Angles()
		m.distance, m.easing = s.camera.Distance(), *link.EasingOf(s.camera)
	}
	return m
}

// enter gives the scene the nodes and the types of character that a saved world needs, and loads that.
func (s *Scene) enter(m *moment, world []byte) error {
	for _, e := range s.entities {
		if e.Node.Parent() == nil {
			s.nodeAbove(e).Add(e.Node)
		}
	}
	s.removed = s.entitiesAt(m.removed)
	for _, e := range s.removed {
		s.detach(e)
	}
	for i, e := range s.entities {
		if _, box := slices.BinarySearch(m.boxes, i); e.character != nil && e.InScene() && isBox(e.Character()) != box {
			if err := e.swap(); err != nil {
				return err
			}
		}
	}
	if _, err := s.world.Load(world); err != nil {
		return err
	}
	if m.viewed && s.camera != nil {
		s.camera.Look(m.yaw, m.pitch)
		s.camera.SetDistance(m.distance)
		*link.EasingOf(s.camera) = m.easing
	}
	return nil
}

// swap is for a character whose state, its gravity included, is about to be replaced.
func (e *Entity) swap() error {
	if capsule, ok := e.Character().(*controllers.Capsule); ok {
		if err := capsule.SetGravity(math32.Vector3{Y: -1}); err != nil {
			return err
		}
	}
	swapped, err := controllers.Swap(e.Character())
	if err == nil {
		e.character = swapped
	}
	return err
}
