package netplay_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/controllers/netplay/memlink"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// recorder keeps the packets that pass a client's connection, each after a byte that is 1 for a frame.
// It hands the client a forged one when it has one.
type recorder struct {
	netplay.Conn
	sent, received [][]byte
	forged         []byte
}

func (r *recorder) SendDatagram(data []byte) {
	r.sent = append(r.sent, append([]byte{0}, data...))
	r.Conn.SendDatagram(data)
}

func (r *recorder) SendFrame(data []byte) error {
	r.sent = append(r.sent, append([]byte{1}, data...))
	return r.Conn.SendFrame(data)
}

func (r *recorder) pass(kind byte, data []byte) []byte {
	if data != nil {
		r.received = append(r.received, append([]byte{kind}, data...))
	} else if len(r.forged) > 0 && r.forged[0]&1 == kind {
		data, r.forged = r.forged[1:], nil
	}
	return data
}

func (r *recorder) NextDatagram() []byte { return r.pass(0, r.Conn.NextDatagram()) }

func (r *recorder) NextFrame() ([]byte, error) {
	data, err := r.Conn.NextFrame()
	return r.pass(1, data), err
}

// busyMatch has a player who has been sent every kind of packet.
func busyMatch(t testing.TB) (*match, *guest, *recorder) {
	m := newMatch(t, func(s *site) {
		yard(s)
		lift := s.body("lift", plugin.Kinematic, vec{Z: -5, Y: -0.1}, mgl64.Vec3{2, 0.3, 2}, 1)
		check(t, lift.FollowPath(plugin.Path{Points: []vec{{Z: -5}, {Y: 3, Z: -5}}, Speed: 1}))
	})
	conn := &recorder{Conn: m.network.Dial(memlink.Conditions{Delay: 1})}
	g := newGuest(newSite(t, m.build), conn, "hero")
	m.guests = append(m.guests, g)
	g.bot(1)
	m.run(6)
	m.scene.Remove(m.find("door"))
	check(t, m.grid.Set(voxel.Cell{}, voxel.Voxel{Block: 1}))
	check(t, g.Send([]byte("hi")))
	m.run(9)
	return m, g, conn
}

// Whatever a client sends, the server's world runs on and its other characters stay put.
func FuzzServer(f *testing.F) {
	_, _, conn := busyMatch(f)
	for _, packet := range conn.sent {
		f.Add(packet)
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		m, _, conn := busyMatch(t)
		if len(packet) > 1 && packet[0]&1 == 1 {
			_ = conn.Conn.SendFrame(packet[1:]) // it may be too long
		} else if len(packet) > 0 {
			conn.Conn.SendDatagram(packet[1:])
		}
		m.run(9)
		if x := m.drawn("mob").X; x != 0 {
			t.Errorf("another character has moved to %v", x)
		}
		if m.find("hero") != nil {
			near(t, "the player", m.drawn("hero"), vec{Z: 20}, 4) // 0.4 s at a sprint
		}
	})
}

// Whatever a server sends, the client plays on or ends with an error, and does not panic.
func FuzzClient(f *testing.F) {
	_, _, conn := busyMatch(f)
	for _, packet := range conn.received {
		f.Add(packet)
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		m, g, conn := busyMatch(t)
		m.guests, conn.forged = nil, packet
		for range 20 {
			m.run(1)
			_ = g.world.Step() // forged settings may be past a limit of the world
		}
		if g.In() == (g.Err() != nil) {
			t.Errorf("it is neither in nor out: %v", g.Err())
		}
	})
}
