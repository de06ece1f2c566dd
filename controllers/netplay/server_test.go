package netplay_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/controllers/netplay/memlink"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func yard(s *site) {
	s.body("door", plugin.Static, vec{X: 5, Y: 1}, mgl64.Vec3{1, 2, 2}, 1)
	s.body("crate", plugin.Dynamic, vec{X: -5, Y: 0.5}, mgl64.Vec3{1, 1, 1}, 10)
	s.person("mob", vec{Z: -5})
}

func TestEarlyAndLatePlayersGetTheSameWorld(t *testing.T) {
	m := newMatch(t, yard)
	early, brief := m.join("early", poor), m.join("brief", poor)
	door, wall := m.find("door"), voxel.Cell{X: 2, Z: 2}
	m.scene.Remove(door)
	check(t, m.grid.Set(wall, voxel.Voxel{Block: 1}))
	check(t, componentOf[*plugin.Body](m.site, "crate").ApplyImpulse(vec{Y: 40, Z: 30}))
	mob, err := controllers.Swap(m.character("mob"))
	check(t, err)
	tall := controllers.DefaultSettings()
	tall.Height, tall.Ignores = 2.5, []string{"ghosts"}
	check(t, mob.SetSettings(tall))
	brief.Close()
	m.run(300)
	late := m.join("late", poor)
	for _, g := range []*guest{early, late} {
		near(t, "the crate", g.drawn("crate"), m.drawn("crate"), 1e-3)
		near(t, "the early player", g.drawn("early"), m.drawn("early"), 2e-3)
		near(t, "the late player", g.drawn("late"), m.drawn("late"), 2e-3)
		shown, isBox := g.character("mob").(*controllers.Box)
		if !isBox || shown.Height() != 2.5 || !slices.Equal(shown.Settings().Ignores, tall.Ignores) {
			t.Errorf("the mob is %T, with %+v", g.character("mob"), g.character("mob").Settings())
		}
		if g.find("door") != nil || g.find("brief") != nil || g.grid.At(wall).Block != 1 {
			t.Error("a client has the door or the player who left, or lacks the block")
		}
		if name, steered := g.PlayerName(g.character("early")); name != "early" || !steered {
			t.Errorf("the early player's name is %q", name)
		}
	}
	says(t, m.left["brief"], "has left")

	m.scene.Add(door)
	check(t, m.grid.Set(wall, voxel.Voxel{}))
	if m.run(60); late.find("door") == nil || early.find("door") == nil || late.grid.Count() != 0 || early.grid.Count() != 0 {
		t.Error("the door has not come back, or the block has not gone")
	}
}

func TestAPlayerStandsOnWhatJoinedInAnotherOrder(t *testing.T) {
	m := newMatch(t, nil)
	m.body("private", plugin.Static, vec{Y: -9}, mgl64.Vec3{1, 1, 1}, 1) // so the server's IDs are not the client's
	g := m.join("box", poor)
	m.join("box below", poor)
	check(t, m.character("box").Teleport(*new(m.character("box below").Feet()).Add(&vec{Y: 2})))
	m.run(120)
	if ground := g.Character().GroundNode(); ground != g.find("box below") {
		t.Errorf("it stands on %v", ground)
	}
}

func TestThePlayersOwnTypeAndCharacterChange(t *testing.T) {
	m := newMatch(t, yard)
	g := m.join("hero", poor)
	p := m.Players()[0]
	_, err := controllers.Swap(p.Character())
	check(t, err)
	m.run(60)
	if _, isBox := g.Character().(*controllers.Box); !isBox {
		t.Errorf("the player is a %T", g.Character())
	}
	check(t, p.Steer(m.character("mob")))
	m.run(60)
	g.Character().Move(east)
	if m.run(60); g.Character() != g.character("mob") || m.drawn("mob").X < 3 || m.drawn("hero").X != 0 {
		t.Errorf("the mob is at %v, and the old character at %v", m.drawn("mob"), m.drawn("hero"))
	}
	says(t, p.Steer(m.person("unshared", vec{Z: 9})), "neither in the level nor shared")
}

func TestACrowdTooLargeForASnapshotTakesTurns(t *testing.T) {
	const count = 300
	m := newMatch(t, func(s *site) {
		for i := range count {
			s.person(fmt.Sprint("box", i), vec{X: float32(i % 20 * 4), Z: float32(-i / 20 * 4)})
		}
	})
	counted := &meter{Conn: m.network.Dial(poor)}
	g := m.knock("hero", counted)
	for i := range count {
		m.character(fmt.Sprint("box", i)).Move(east)
	}
	m.run(120)
	far, before := g.watchNode("box299"), counted.bytes
	m.run(120)
	if perSecond := (counted.bytes - before) / 2; perSecond > 17000 || far.longest > 0.1 || far.jerk > 0.02 { // it walks 83 mm a tick
		t.Errorf("%d bytes a second; the furthest has %+v", perSecond, *far)
	}
	for i := range count {
		m.character(fmt.Sprint("box", i)).Move(vec{})
	}
	m.run(300)
	for i := range count {
		near(t, "one of the crowd", g.drawn(fmt.Sprint("box", i)), m.drawn(fmt.Sprint("box", i)), 2e-3)
	}
	before = counted.bytes
	if m.run(60); counted.bytes-before > 3000 {
		t.Errorf("a world at rest takes %d bytes a second", counted.bytes-before)
	}
}

func TestMessagesArriveInOrder(t *testing.T) {
	m := newMatch(t, nil)
	g := m.join("ann", memlink.Conditions{Delay: 3, Jitter: 3, Loss: 0.3})
	longest := strings.Repeat("x", netplay.MaxMessage)
	for _, text := range []string{"one", "", longest} {
		check(t, errors.Join(g.Send([]byte(text)), m.Broadcast([]byte(text))))
	}
	says(t, g.Send([]byte(longest+"x")), "limit")
	says(t, m.Players()[0].Send([]byte(longest+"x")), "limit")
	m.run(30)
	if !slices.Equal(m.heard, []string{"ann: one", "ann: ", "ann: " + longest}) || !slices.Equal(g.heard, []string{"one", "", longest}) {
		t.Errorf("the server has %d messages, and the client %d", len(m.heard), len(g.heard))
	}
}

func TestSilenceEndsAConnection(t *testing.T) {
	m := newMatch(t, yard)
	g := m.join("mob", poor)
	g.Character().Move(east)
	m.run(30)
	g.frozen = true
	if m.run(590); m.left["mob"] != nil || m.character("mob").Velocity().X > 0.01 {
		t.Errorf("before the timeout it has left with %v, or walks on at %v", m.left["mob"], m.character("mob").Velocity())
	}
	m.run(30)
	says(t, m.left["mob"], "timed out")

	g = m.join("mob", poor)
	for range 601 {
		check(t, g.world.Step())
	}
	says(t, g.Err(), "does not answer")
}

func TestRefusalsSayWhy(t *testing.T) {
	m := newMatch(t, yard, func(s *netplay.ServerSettings) { s.MaxPlayers = 2 })
	m.join("mob", poor)
	says(t, m.knock("mob", m.network.Dial(poor)).Err(), `another player steers node "mob"`)
	m.build = func(s *site) { yard(s); check(t, s.grid.Set(voxel.Cell{}, voxel.Voxel{Block: 1})) }
	says(t, m.knock("ann", m.network.Dial(poor)).Err(), "another level")
	m.build = yard
	second := m.join("bob", poor)
	says(t, m.knock("cy", m.network.Dial(poor)).Err(), "full")
	m.Players()[1].Kick("no running")
	m.run(10)
	says(t, second.Err(), "no running")
	m.Close()
	m.run(10)
	says(t, m.guests[0].Err(), "has stopped")
	for _, name := range []string{"\x1b[2J", "a\nb", "\u202eevil", "\xff", strings.Repeat("x", 65)} {
		_, err := netplay.NewClient(m.world, m.network.Dial(poor), netplay.ClientSettings{Name: name, Timeout: 1})
		says(t, err, "the name has")
	}
}

// tap is a connection that a test can also write to, and that may change what its client sends.
type tap struct {
	netplay.Conn
	rewrite func(*wire.Input)
}

func (c *tap) SendDatagram(data []byte) {
	var in wire.Input
	if c.rewrite != nil && in.Read(data) == nil {
		c.rewrite(&in)
		data = in.Append(nil)
	}
	c.Conn.SendDatagram(data)
}

func TestSendingFasterGainsNothing(t *testing.T) {
	m := newMatch(t, nil)
	conn := &tap{Conn: m.network.Dial(memlink.Conditions{})}
	g := m.knock("hero", conn)
	conn.rewrite = func(in *wire.Input) {
		for i := range in.Commands {
			in.Commands[i].Move = geom.Vec{X: 1e9, Y: 1e9}
			in.Commands[i].Fly = true
		}
	}
	g.speed = 4
	m.run(120)
	if at := m.character("hero").Feet(); at.X < 8 || at.X > 10 || at.Y != 0 { // 2 s at 5 m/s
		t.Errorf("it is at %v", at)
	}
}

func TestABadClientIsDroppedAndTheOthersPlayOn(t *testing.T) {
	hello := wire.Frames(&wire.Hello{Version: wire.Version})[0]
	for want, misbehave := range map[string]func(m *match, conn netplay.Conn){
		"damaged":     func(_ *match, conn netplay.Conn) { conn.SendDatagram([]byte{0xff}) },
		"out of turn": func(_ *match, conn netplay.Conn) { check(t, conn.SendFrame(hello)) },
		"past the limit": func(_ *match, conn netplay.Conn) {
			for range 100 {
				check(t, conn.SendFrame(slices.Repeat([]byte{1}, 1000)))
			}
		},
		"too many packets": func(m *match, conn netplay.Conn) {
			m.run(60, func(int) {
				for range 100 {
					conn.SendDatagram(new(wire.Input).Append(nil))
				}
			})
		},
		"too much waits": func(m *match, _ netplay.Conn) {
			for p, i := m.Players()[1], 0; i < 1100; i++ {
				check(t, p.Send(make([]byte, netplay.MaxMessage)))
			}
		},
	} {
		m := newMatch(t, nil)
		good, conn := m.join("good", poor), m.network.Dial(memlink.Conditions{})
		m.knock("bad", conn)
		misbehave(m, conn)
		m.run(30)
		if says(t, m.left["bad"], want); !good.In() || len(m.Players()) != 1 || good.find("bad") != nil {
			t.Errorf("%s: the other player is out, or still sees the bad one", want)
		}
	}
}

func TestAStrangersHelloIsChecked(t *testing.T) {
	m := newMatch(t, nil)
	spy := &recorder{Conn: m.network.Dial(poor)}
	m.knock("ann", spy)
	read, err := (&wire.Joiner{Most: 100}).Add(spy.sent[0][1:])
	check(t, err)
	level := read.(*wire.Hello).Level
	for want, hello := range map[string]*wire.Hello{"cannot be printed": {Version: wire.Version, Level: level, Name: "\x1b[2J"}, "version 99": {Version: 99}, "timed out": nil} {
		conn := m.network.Dial(memlink.Conditions{})
		if hello != nil {
			check(t, conn.SendFrame(wire.Frames(hello)[0]))
		}
		m.run(610)
		_, err := conn.NextFrame()
		says(t, err, want)
	}
}

// meter counts the bytes of the datagrams that a client gets.
type meter struct {
	netplay.Conn
	bytes int
}

func (m *meter) NextDatagram() []byte {
	data := m.Conn.NextDatagram()
	m.bytes += len(data)
	return data
}

func TestAPooledNodeIsSharedAgainAtOnce(t *testing.T) {
	m := newMatch(t, nil)
	g, node := m.join("hero", poor), m.person("first", vec{}).Parent()
	check(t, m.Share(node, []byte("first")))
	m.scene.Remove(node)
	m.scene.Add(node)
	check(t, m.Share(node, []byte("second")))
	if m.run(30); g.find("first") != nil || g.find("second") == nil {
		t.Errorf("the client has not made it anew: %v", g.Err())
	}
	says(t, m.Share(m.find("floor"), nil), "part of the level")
}

// trickle hands its client a frame only now and then.
type trickle struct {
	netplay.Conn
	calls int
}

func (c *trickle) NextFrame() ([]byte, error) {
	if c.calls++; c.calls%20 != 0 {
		return nil, nil
	}
	return c.Conn.NextFrame()
}

func TestALongDownloadIsNoTimeout(t *testing.T) {
	m := newMatch(t, nil, func(s *netplay.ServerSettings) { s.Timeout = 2 * time.Second })
	noise, dice := make([]voxel.Voxel, 64*64*64), rand.New(rand.NewPCG(1, 1))
	for i := range noise {
		noise[i].Block = voxel.BlockID(dice.IntN(2))
	}
	check(t, m.grid.SetVoxels(voxel.Cell{Y: 64}, voxel.Cell{X: 63, Y: 127, Z: 63}, noise))
	g, ticks := m.knock("hero", &trickle{Conn: m.network.Dial(memlink.Conditions{})}), 60
	for ; !g.In() && ticks < 2000; ticks++ {
		m.run(1)
	}
	if m.run(60); ticks < 180 || len(m.Players()) != 1 || g.grid.Count() != m.grid.Count() {
		t.Errorf("after %d ticks it has %d of %d blocks; it left with %v", ticks, g.grid.Count(), m.grid.Count(), m.left["hero"])
	}
}

func TestClientsFollowARestore(t *testing.T) {
	m := newMatch(t, func(s *site) {
		yard(s)
		lift := s.body("lift", plugin.Kinematic, vec{Z: 9}, mgl64.Vec3{1, 1, 1}, 1)
		check(t, lift.FollowPath(plugin.Path{Points: []vec{{Z: 9}, {X: 50, Z: 9}}, Speed: 1}))
	})
	g := m.join("mob", poor)
	var snapshot plugin.Snapshot
	check(t, m.world.Snapshot(&snapshot))
	m.scene.Remove(m.find("door"))
	check(t, m.grid.Set(voxel.Cell{X: 9}, voxel.Voxel{Block: 1}))
	check(t, m.character("mob").Teleport(vec{X: -9}))
	m.run(370)
	check(t, m.world.Restore(&snapshot))
	m.run(40)
	near(t, "the player", g.drawn("mob"), vec{Z: -5}, 1e-3)
	near(t, "the lift", g.drawn("lift"), m.drawn("lift"), 0.2) // it runs about 0.1 s ahead
	if g.find("door") == nil || g.grid.Count() != 0 {
		t.Error("the door has not come back, or the block has not gone")
	}
}
