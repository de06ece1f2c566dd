package netplay

import (
	"bytes"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/geom"
)

const (
	// repeatTime is for how long each command is sent again, in seconds.
	repeatTime = 0.13
	// noticeable is the least correction that Stats counts, in metres.
	noticeable = 0.01
)

// prediction is a client's own character, and what it has done since the server's last word on it.
type prediction struct {
	own     *replica
	flying  bool // it may
	buttons uint32
	history []record // by tick

	// These gather the tick that is running.
	pressed bool
	aim     geom.Vec
	moves
	// The impulse and the drive with which the last tick had ended.
	pending geom.Vec
	driven  motor.Drive

	// truth is the server's newest state. due says that it has yet to be checked, and doubted that even a match needs a replay.
	truth        []byte
	truthTick    int
	due, doubted bool
}

// record is one predicted tick.
type record struct {
	tick    int
	command wire.Command
	moves
	late  geom.Vec // the game's own impulse after the tick, N·s
	state []byte   // after it
}

// moves are what the game itself has done to the character before a tick.
type moves struct {
	impulse geom.Vec // N·s
	drives  bool
	drive   motor.Drive
	takes   bool // the press of the jump button
}

func (v *moves) repeat(m *mover.Mover) {
	if v.takes {
		m.JumpWanted = 0
	}
	if v.drives {
		m.Drive = v.drive
	}
	if v.drives || !v.impulse.IsZero() {
		m.Push(v.impulse)
	}
}

// recorded returns nil for a tick that the client has skipped or forgotten.
func (c *Client) recorded(tick int) *record {
	if r := &c.history[tick%len(c.history)]; r.tick == tick {
		return r
	}
	return nil
}

func (c *Client) welcome(m *wire.Welcome) error {
	own := c.byID[m.Own.ID]
	if m.Own.ID != 0 && (own == nil || own.kind != wire.Character) {
		return wire.ErrDamaged
	}
	if !c.in {
		c.in = true
		c.start(m.Tick)
	}
	c.flying = m.Flying
	fresh := own != c.own
	if fresh {
		c.own, c.truth, c.truthTick, c.pending = own, nil, -1, geom.Vec{}
		for i := range c.history {
			c.history[i] = record{}
		}
	}
	if c.learn(m.Tick, m.Own); !fresh || own == nil {
		return nil
	}
	corrections := c.stats.Corrections
	err := c.catchUp()
	own.offset, c.stats.Corrections = offset{}, corrections
	return err
}

// learn takes the server's word on the character.
func (c *Client) learn(tick int, own wire.Own) {
	if c.own != nil && own.ID == c.own.id && len(own.State) > 0 && tick > c.truthTick {
		c.truth, c.truthTick, c.due = own.State, tick, true
	}
}

// retime follows a jump of the clock.
func (c *Client) retime() {
	c.due, c.doubted = true, true
	for _, r := range c.movers {
		r.due, r.trail = r.kind == wire.Kinematic, nil
	}
}

// beforePlan runs when all of the game's hooks have. It makes the input what the server will read.
func (c *Client) beforePlan() {
	m := c.own.mover()
	if m.Input.Move = wire.Direction(m.Input.Move); !c.flying {
		m.Input.Fly = c.own.flies
	}
	if m.Aim != c.aim.Unit() {
		c.aim = wire.Direction(m.Aim)
		aim(m, c.aim)
	}
	pressed, taken := m.Presses()
	c.pressed, c.moves = pressed, moves{m.Impulse.Sub(c.pending), m.Drive != c.driven, m.Drive, taken}
}

// remember records the tick that has just run.
func (c *Client) remember() {
	r := &c.history[c.tick%len(c.history)]
	*r = record{tick: c.tick, command: wire.Command{Buttons: c.buttons}, state: r.state[:0]}
	if c.own != nil && c.own.present() {
		m, to := c.own.mover(), &r.command
		to.Move, to.Press = wire.Direction(m.Input.Move), c.pressed
		to.Jump, to.Crouch, to.Sprint, to.Fly = m.Input.Jump, m.Input.Crouch, m.Input.Sprint, m.Input.Fly
		if to.Face = c.aim; m.Rules.TurnSpeed == 0 {
			to.Face = wire.Direction(c.own.pose().Rot.Rotate(geom.Vec{Z: 1}))
		}
		r.moves, r.late, r.state = c.moves, m.Impulse, c.own.Save(r.state, c.thingID)
		c.pending, c.driven = m.Impulse, m.Drive
		c.stats.Ticks++
	}
	c.pressed, c.moves = false, moves{}
}

func (c *Client) sendInput() {
	in := &c.input
	in.Epoch, in.Tick, in.Commands = c.epoch, c.tick, in.Commands[:0]
	for tick := max(c.first, c.tick+1-min(c.ticks(repeatTime), wire.MaxCommands)); tick <= c.tick; tick++ {
		in.Commands = append(in.Commands, c.history[tick%len(c.history)].command)
	}
	c.datagram = in.Append(c.datagram[:0])
	c.conn.SendDatagram(c.datagram)
}

// reconcile checks the prediction against the server's word. If they differ, it takes that word and runs the ticks since then again.
func (c *Client) reconcile() error {
	own, age := c.own, c.tick-c.truthTick
	if !c.due || own == nil || c.truth == nil || !own.present() || age < 0 || age >= len(c.history) {
		return nil
	}
	then, doubted := c.recorded(c.truthTick), c.doubted
	if c.due, c.doubted = false, false; then != nil && !doubted && bytes.Equal(then.state, c.truth) {
		return nil
	}
	m := own.mover()
	before, _ := m.Drawn(1)
	feet, input, aimed := m.Feet(), m.Input, m.Aim
	if err := c.replay(age); err != nil {
		return err
	}
	if own.flies = m.Input.Fly; !c.flying {
		input.Fly = own.flies
	}
	m.Input, m.Aim, m.Actor.Asleep, c.pending, c.driven = input, aimed, false, m.Impulse, m.Drive
	after, _ := m.Drawn(1)
	if own.offset.add(before.Sub(after), geom.Vec{}); m.Feet().Sub(feet).Len() > noticeable {
		c.stats.Corrections++
	}
	return nil
}

func (c *Client) replay(age int) error {
	own, m := c.own, c.own.mover()
	// ended brings a replayed tick's record up to date, so that one correction does not cause the next.
	ended := func(tick int) {
		if r := c.recorded(tick); r != nil && tick > c.truthTick {
			if !r.late.IsZero() {
				m.Push(r.late)
			}
			r.state = own.Save(r.state[:0], c.thingID)
		}
	}
	err := own.Replay(c.truth, c.simID, age, func(i int) {
		tick := c.truthTick + 1 + i
		ended(tick - 1)
		r := c.recorded(tick)
		if r == nil { // the server too holds the last input
			return
		}
		command := r.command
		if !c.flying {
			command.Fly = m.Input.Fly
		}
		obey(&own.thing, &command)
		r.repeat(m)
	})
	if err == nil {
		ended(c.tick)
	}
	return err
}
