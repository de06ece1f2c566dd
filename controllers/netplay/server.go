package netplay

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
)

// ServerSettings describe a server. Start from [DefaultServerSettings], and set Admit.
// The functions run in the world's tick, as its hooks do.
type ServerSettings struct {
	// MaxPlayers is from 1 to 1,024.
	MaxPlayers int
	// Timeout is how long a client may be silent, in the world's time. Too short, a hitch drops a player.
	Timeout time.Duration
	// Flying lets clients switch flight on and off. Otherwise only the server can.
	Flying bool
	// Admit returns a new player's character: one of the level, or one that it has given to [Server.Share].
	// An error refuses the player, who is told its text. Messages that it sends arrive before the world does.
	Admit func(*Player) (controllers.Character, error)
	// Leave, if set, is told once of each admitted player that has gone. The character stays, with no input.
	Leave func(p *Player, reason error)
	// Message, if set, gets what a client has given to [Client.Send]. Trust none of it.
	Message func(from *Player, data []byte)
}

// DefaultServerSettings returns room for 64 players, who time out after 10 s.
func DefaultServerSettings() ServerSettings {
	return ServerSettings{MaxPlayers: 64, Timeout: 10 * time.Second}
}

func (s ServerSettings) check() error {
	switch {
	case s.MaxPlayers < 1 || s.MaxPlayers > mostPlayers:
		return fmt.Errorf("MaxPlayers is %d: it must be from 1 to %d; start from DefaultServerSettings", s.MaxPlayers, mostPlayers)
	case s.Timeout <= 0:
		return fmt.Errorf("the timeout is %v: it must be positive; start from DefaultServerSettings", s.Timeout)
	case s.Admit == nil:
		return errors.New("there is no Admit function")
	}
	return nil
}

// Server lets clients play in a world. It works in the world's ticks, and belongs to the world's goroutine.
type Server struct {
	settings ServerSettings
	listener Listener
	digest   uint64
	catalog
	timing

	tick int // how many it has seen end; a restore does not turn it back
	// seats holds the connections, of which some have not said hello yet. A free one is nil.
	seats  []*Player
	unhook []func()

	input    wire.Input
	datagram []byte
	due      []*published
}

// NewServer starts serving a world. All that is in the world now is the level, which
// each client must have built too. Hooks added after this call see the players' input, and may change it.
func NewServer(world *plugin.World, listener Listener, settings ServerSettings) (*Server, error) {
	l, err := levelOf(world)
	if err == nil {
		err = settings.check()
	}
	if err == nil && link.IsNil(listener) {
		err = errors.New("the listener is nil")
	}
	if err != nil {
		return nil, fmt.Errorf("starting a server: %w", err)
	}
	s := &Server{settings: settings, listener: listener, digest: l.digest, timing: l.timing}
	s.stage, s.byComponent = l.stage, make(map[*link.Component]*published, len(l.components))
	s.publish(l.components, true)
	s.unhook = []func(){world.OnTick(s.beforeTick), world.AfterTick(s.afterTick)}
	return s, nil
}

// Close drops the players and leaves the world to run without them. It does not close the listener. It can be repeated.
func (s *Server) Close() {
	for _, cancel := range s.unhook {
		cancel()
	}
	s.unhook = nil
	for _, p := range s.seats {
		if p != nil {
			p.Kick("the server has stopped")
		}
	}
	s.dismiss()
}

// Players returns those who are in.
func (s *Server) Players() []*Player {
	return slices.DeleteFunc(slices.Clone(s.seats), func(p *Player) bool { return !p.playing() })
}

// Broadcast is [Player.Send] to all who are in.
func (s *Server) Broadcast(data []byte) error {
	err := checkMessage(data)
	if err == nil {
		s.broadcast(&wire.Game{Data: data})
	}
	return err
}

func (s *Server) broadcast(m wire.Message) {
	frames := wire.Frames(m)
	for _, p := range s.seats {
		if p.playing() {
			p.send(frames)
		}
	}
}

func (s *Server) beforeTick(float64) {
	s.accept()
	for _, p := range s.seats {
		if p != nil {
			p.receive()
		}
	}
	s.dismiss()
	for _, p := range s.seats {
		if p.playing() {
			p.drive()
		}
	}
}

func (s *Server) afterTick() {
	if s.tick++; s.tick%s.interval != 0 || s.stage.Closed {
		return
	}
	s.survey()
	for _, p := range s.seats {
		if p.playing() {
			s.sendSnapshot(p)
		}
	}
}

func (s *Server) accept() {
	for range acceptsPerTick {
		conn := s.listener.Accept()
		if conn == nil {
			return
		}
		seat := slices.Index(s.seats, nil)
		if seat < 0 && len(s.seats) == s.settings.MaxPlayers {
			conn.Close("the server is full")
			continue
		}
		if seat < 0 {
			seat, s.seats = len(s.seats), append(s.seats, nil)
		}
		s.seats[seat] = newPlayer(s, conn, seat)
	}
}

// admit answers a hello with all that has changed since the level was built.
func (s *Server) admit(p *Player, hello *wire.Hello) error {
	if hello.Level != s.digest {
		return errOtherLevel
	}
	if err := checkName(hello.Name); err != nil {
		return err
	}
	p.name = hello.Name
	character, err := s.settings.Admit(p)
	if err != nil {
		return err
	}
	p.admitted = true
	s.survey()
	if err := p.take(character); err != nil {
		return err
	}
	for frames := range s.changes() {
		p.send(frames)
	}
	for _, t := range s.movers {
		*t.viewOf(p) = view{}
	}
	p.in = true
	p.welcome()
	return nil
}

// dismiss frees the seats of those who have gone.
func (s *Server) dismiss() {
	for seat, p := range s.seats {
		if p == nil || p.gone == nil {
			continue
		}
		s.seats[seat] = nil
		if p.release(); p.admitted && s.settings.Leave != nil {
			s.settings.Leave(p, p.gone)
		}
		p.own = nil
	}
}
