package netplay

import (
	"errors"
	"fmt"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/internal/mover"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
)

// Player is a client as the server sees it.
type Player struct {
	server *Server
	conn   Conn
	seat   int
	name   string
	own    *published

	admitted, in bool
	gone         error

	joiner wire.Joiner
	heard  int // the tick of its last input, or of its arrival
	credit int // datagrams that it may still send
	inbox  inbox
	sent   [32]sentSnapshot
}

func newPlayer(s *Server, conn Conn, seat int) *Player {
	return &Player{server: s, conn: conn, seat: seat, heard: s.tick, credit: floodBurst, joiner: wire.Joiner{Most: MaxFrame}, inbox: newInbox(s.timing)}
}

// Name returns what the client calls itself: up to [MaxName] bytes of printable UTF-8. It may be empty, or another's too.
func (p *Player) Name() string { return p.name }

// Character returns the one that it steers, or nil. It follows a [controllers.Swap].
func (p *Player) Character() controllers.Character {
	if p.own == nil {
		return nil
	}
	p.server.follow(p.own)
	return p.own.character()
}

// Buttons returns what the client had given to [Client.SetButtons] for the tick that is running.
func (p *Player) Buttons() uint32 { return p.inbox.buttons }

// Steer gives the player another character in place of its own, or with nil none.
// It fails on one that is neither in the level nor shared, or that another player steers.
func (p *Player) Steer(character controllers.Character) error {
	if !p.playing() {
		return errors.New("the player is not in")
	}
	err := p.take(character)
	if err == nil {
		p.welcome()
	}
	return err
}

// Send gives the client's Message function up to [MaxMessage] bytes, reliably and in order.
// It fails only on more. A client that does not take its messages is dropped.
func (p *Player) Send(data []byte) error {
	err := checkMessage(data)
	if err == nil {
		p.send(wire.Frames(&wire.Game{Data: data}))
	}
	return err
}

// Kick drops the player, and tells it why. Leave is called before the next tick.
func (p *Player) Kick(reason string) { p.drop(errors.New(reason)) }

func (p *Player) playing() bool { return p != nil && p.in && p.gone == nil }

func (p *Player) drop(reason error) {
	if p.gone == nil && reason != nil {
		p.gone = reason
		p.conn.Close(reason.Error())
	}
}

func (p *Player) send(frames [][]byte) {
	if p.gone == nil {
		p.drop(send(p.conn, frames))
	}
}

func (p *Player) take(character controllers.Character) error {
	s := p.server
	var t *published
	if !link.IsNil(character) {
		for _, other := range s.movers {
			s.follow(other)
		}
		if t = s.byComponent[link.ComponentOf(character.(link.Tied))]; t == nil {
			return fmt.Errorf("%s is neither in the level nor shared", link.Describe(character.Parent()))
		}
		if t.player != nil && t.player != p {
			return fmt.Errorf("another player steers %s", link.Describe(t.Owner))
		}
	}
	p.release()
	if p.own = t; t != nil {
		t.player = p
		s.announce(t)
	}
	return nil
}

// release leaves its character standing.
func (p *Player) release() {
	if t := p.own; t != nil && t.player == p {
		t.player = nil
		p.Character().SetInput(controllers.Input{})
		p.server.announce(t)
	}
}

func (p *Player) welcome() {
	p.send(wire.Frames(&wire.Welcome{Tick: p.server.tick, Own: p.state(nil), Flying: p.server.settings.Flying}))
}

// state appends that of its character to dst.
func (p *Player) state(dst []byte) wire.Own {
	switch {
	case p.own == nil:
		return wire.Own{}
	case !p.own.present():
		return wire.Own{ID: p.own.id}
	}
	return wire.Own{ID: p.own.id, State: p.own.Save(dst, p.server.rename)}
}

// receive takes a bounded share of what the client has sent.
func (p *Player) receive() {
	s := p.server
	for i := 0; i < framesPerTick && p.gone == nil; i++ {
		frame, err := p.conn.NextFrame()
		if p.drop(err); frame == nil {
			break
		}
		p.drop(p.takeFrame(frame))
	}
	p.credit = min(p.credit+floodRate, floodBurst)
	for i := 0; i < datagramsPerTick && p.gone == nil; i++ {
		data := p.conn.NextDatagram()
		if data == nil {
			break
		}
		p.drop(p.takeDatagram(data))
	}
	if s.tick-p.heard > s.ticks(s.settings.Timeout.Seconds()) {
		p.drop(errors.New("the client has timed out"))
	}
}

func (p *Player) takeFrame(frame []byte) error {
	m, err := p.joiner.Add(frame)
	if m == nil {
		return err
	}
	switch m := m.(type) {
	case *wire.Hello:
		if !p.admitted {
			return p.server.admit(p, m)
		}
	case *wire.Game:
		if handle := p.server.settings.Message; p.in && handle != nil {
			handle(p, m.Data)
		}
		if p.in {
			return nil
		}
	}
	return errors.New("the client sent a message out of turn")
}

func (p *Player) takeDatagram(data []byte) error {
	s := p.server
	if p.credit--; p.credit < 0 {
		return errors.New("the client sends too many packets")
	}
	if err := s.input.Read(data); err != nil || !p.in {
		return err
	}
	p.heard = s.tick
	p.inbox.put(&s.input, s.tick+1)
	s.acknowledge(p, s.input.Acked, s.input.Earlier)
	return nil
}

// drive gives the character one command, however many have come.
func (p *Player) drive() {
	s := p.server
	command := p.inbox.take(s.tick + 1)
	if c := p.Character(); c != nil && p.own.present() {
		if !s.settings.Flying {
			command.Fly = c.Input().Fly
		}
		obey(&p.own.thing, &command)
	}
}

// aim is TurnToward that leaves a character asleep if nothing changes.
func aim(m *mover.Mover, direction geom.Vec) {
	if direction = direction.Unit(); direction != m.Aim {
		m.Aim, m.Actor.Asleep = direction, false
	}
}

// obey is the one way in which a command reaches a character, on the server and in a client's replay.
func obey(t *thing, command *wire.Command) {
	c, m := t.character(), t.mover()
	if command.Press {
		c.Jump()
	}
	if m.Input.Jump != command.Jump {
		m.Input.Jump, m.Actor.Asleep = command.Jump, false
	}
	c.Move(command.Move.Narrow())
	c.Crouch(command.Crouch)
	c.Sprint(command.Sprint)
	c.Fly(command.Fly)
	if m.Rules.TurnSpeed > 0 {
		aim(m, command.Face)
	} else if !command.Face.IsZero() && !t.Stage.Replaying {
		_ = c.Face(command.Face.Narrow()) // it fails only out of the world
	}
}
