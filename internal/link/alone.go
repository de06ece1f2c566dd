package link

import (
	"errors"
	"fmt"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// MostReplayed is the most ticks that one Replay runs.
const MostReplayed = 1024

// The kinds of one component's state, which follow its version.
const (
	characterState uint8 = iota
	kinematicState
	dynamicState
	noState
)

func (c *Component) stateKind() uint8 {
	switch m := c.Member.(type) {
	case *sim.Actor:
		return characterState
	case *sim.Body:
		if m.MadeKinematic() {
			return kinematicState
		}
		return dynamicState
	}
	return noState
}

// Save appends the state of one character or body. rename, if not nil, gives the IDs that it names other numbers.
func (c *Component) Save(dst []byte, rename func(id uint32) uint32) []byte {
	_ = c.Check() // takes in a move of its node; one that is out of the world keeps its last state
	v, kind := fields.Writer(dst), c.stateKind()
	v.Rename = rename
	_ = v.Header() // only reading fails
	fields.Whole(&v, &kind, noState)
	switch m := c.Member.(type) {
	case *sim.Actor:
		m.Mover.(sim.Portable).WriteAlone(&v)
	case *sim.Body:
		m.BodyState.Fields(&v)
	}
	return v.Bytes()
}

// Replay takes what Save wrote some ticks ago, and brings it up to the present. A
// character is stepped alone, with a call of steer before each tick. A body coasts.
func (c *Component) Replay(state []byte, rename func(id uint32) uint32, ticks int, steer func(tick int)) error {
	if err := c.replay(state, rename, ticks, steer); err != nil {
		return fmt.Errorf("loading the state of %s: %w", Describe(c.Owner), err)
	}
	return nil
}

func (c *Component) replay(state []byte, rename func(id uint32) uint32, ticks int, steer func(tick int)) error {
	if err := c.Check(); err != nil {
		return err
	}
	if ticks < 0 || ticks > MostReplayed {
		return fmt.Errorf("it is %d ticks old: that must be from 0 to %d", ticks, MostReplayed)
	}
	v, kind := fields.Reader(state), uint8(0)
	v.Rename = rename
	if err := v.Header(); err != nil {
		return err
	}
	if fields.Whole(&v, &kind, noState); v.Err() == nil && kind != c.stateKind() {
		return errors.New("it is that of " + [...]string{"a character", "a kinematic body", "a dynamic body", "a static body"}[kind])
	}
	switch m := c.Member.(type) {
	case *sim.Actor:
		if read := m.Mover.(sim.Portable).ReadAlone(&v); v.End() == nil {
			return c.replayActor(m, read, ticks, steer)
		}
	case *sim.Body:
		if read := m.ReadState(&v); v.End() == nil {
			m.Resume(read, ticks)
			c.Retype()
			c.Forget()
			c.WritePose(m.Pose)
		}
	default:
		return errors.New("a static body has none")
	}
	return v.End()
}

func (c *Component) replayActor(a *sim.Actor, state any, ticks int, steer func(tick int)) error {
	s := c.Stage
	if s.Replaying {
		return errors.New("a replay is running: its steer function cannot start another")
	}
	s.Replaying = true
	defer func() { s.Replaying = false }()
	s.Notice()
	s.Settle()
	err := s.Sim.Replay(a, state, ticks, func(tick int) (goOn bool) {
		if steer != nil {
			steer(tick)
		}
		return !s.Closed
	})
	if !s.Closed && a.Present {
		c.wrote.position = c.node.Position()
		c.Forget()
		a.Mover.Draw(sim.Frame{Share: 1})
	}
	return err
}
