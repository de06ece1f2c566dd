package netplay

import "github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"

// inbox holds a client's commands until their ticks come. Each tick takes one, so sending faster gains nothing.
type inbox struct {
	// waiting has room for a second, by tick.
	waiting []stamped
	newest  int
	epoch   uint8
	report  wire.Report

	held    wire.Command
	buttons uint32 // of the tick that is running
	// patience is how many ticks a command is held for when no other comes, and stale how many it has been.
	patience, stale int
	// A press and buttons that came too late count in the next tick.
	latePress   bool
	lateButtons uint32
}

type stamped struct {
	tick int
	wire.Command
}

func newInbox(t timing) inbox {
	return inbox{waiting: make([]stamped, t.second+wire.MaxCommands), patience: t.second}
}

// put takes a datagram that has come before the tick next.
func (b *inbox) put(in *wire.Input, next int) {
	switch age := int8(in.Epoch - b.epoch); {
	case age < 0:
		return
	case age > 0:
		b.epoch, b.newest, b.report = in.Epoch, 0, wire.Report{}
	}
	for i, command := range in.Commands {
		tick := in.Tick - len(in.Commands) + 1 + i
		if tick <= b.newest {
			continue
		}
		early := int64(tick - next)
		if r := &b.report; r.Heard {
			r.Worst, r.Best = min(r.Worst, early), max(r.Best, early)
		} else {
			*r = wire.Report{Heard: true, Epoch: b.epoch, Worst: early, Best: early}
		}
		switch b.newest = tick; {
		case tick < next:
			b.held, b.stale = command, 0
			b.latePress, b.lateButtons = b.latePress || command.Press, b.lateButtons|command.Buttons
		case tick < next+len(b.waiting):
			b.waiting[tick%len(b.waiting)] = stamped{tick, command}
		}
	}
}

// take returns the command for a tick: its own, or else the last one.
func (b *inbox) take(tick int) wire.Command {
	if own := b.waiting[tick%len(b.waiting)]; own.tick == tick {
		b.held, b.stale = own.Command, 0
	} else if b.held, b.stale = b.held.Held(), b.stale+1; b.stale > b.patience {
		b.held = wire.Command{Crouch: b.held.Crouch, Fly: b.held.Fly}
	}
	command := b.held
	command.Press, b.buttons = command.Press || b.latePress, command.Buttons|b.lateButtons
	b.latePress, b.lateButtons = false, 0
	return command
}
