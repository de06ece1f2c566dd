package wire

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// MaxCommands is the most in one datagram.
const MaxCommands = 32

const directionSteps = 4096 // in a length of 1

// Command is what a player does in one tick.
type Command struct {
	Move geom.Vec
	// Face is the way that the game turns the character, or zero.
	Face geom.Vec
	// Press is a new press of the jump button, and Jump whether it is down afterwards.
	Press, Jump, Crouch, Sprint, Fly bool
	Buttons                          uint32
}

// Direction returns a Move or a Face as the server will read it. A second call changes nothing.
func Direction(d geom.Vec) geom.Vec {
	if !d.Within(1) {
		d = d.Unit()
	}
	return rounded(d, directionSteps)
}

// Held returns the command for a tick that has none of its own.
func (c Command) Held() Command {
	c.Press = false
	return c
}

func (c *Command) fields(v *fields.Visitor) {
	v.Bool(&c.Press, &c.Jump, &c.Crouch, &c.Sprint, &c.Fly)
	optional(v, &c.Move, directionSteps, 1)
	optional(v, &c.Face, directionSteps, 1)
	fields.Whole(v, &c.Buttons, math.MaxUint32)
}

// Input is the datagram that a client sends in every tick.
type Input struct {
	// Epoch rises whenever the client sets its clock, which makes its earlier commands stale.
	Epoch uint8
	// Commands are those of the ticks up to Tick, so that a lost datagram loses none.
	Tick     int
	Commands []Command
	// Acked is the tick of the newest snapshot that it has. Bit i of Earlier stands for the one i+1 before that.
	Acked   int
	Earlier uint16
}

func (in *Input) fields(v *fields.Visitor) {
	fields.Whole(v, &in.Epoch, math.MaxUint8)
	fields.Whole(v, &in.Tick, lastTick)
	fields.Whole(v, &in.Acked, lastTick)
	missed := ^in.Earlier
	fields.Whole(v, &missed, math.MaxUint16)
	in.Earlier = ^missed
	var previous Command
	fields.List(v, &in.Commands, MaxCommands, func(c *Command, v *fields.Visitor) {
		same := *c == previous
		if v.Bool(&same); same {
			*c = previous
		} else {
			c.fields(v)
		}
		previous = *c
	})
}

// Append appends the datagram.
func (in *Input) Append(dst []byte) []byte {
	v := fields.Writer(dst)
	in.fields(&v)
	return v.Bytes()
}

// Read sets in from a datagram, and reuses its memory.
func (in *Input) Read(data []byte) error {
	v := fields.Reader(data)
	in.fields(&v)
	return finish(&v)
}
