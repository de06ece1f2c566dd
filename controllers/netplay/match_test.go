package netplay_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/controllers/netplay/memlink"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

type vec = math32.Vector3

var (
	east = vec{X: 1}
	// poor has a round trip of 100 ms at 60 ticks a second.
	poor = memlink.Conditions{Delay: 3, Jitter: 1, Loss: 0.05}
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(t testing.TB, what string, got, want vec, tolerance float32) {
	t.Helper()
	if !(got.DistanceTo(&want) <= tolerance) {
		t.Errorf("%s is %v, want within %g of %v", what, got, tolerance, want)
	}
}

func says(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %q", err, want)
	}
}

// site is one machine's world, whose floor is at a height of 0.
type site struct {
	t     testing.TB
	scene *core.Node
	world *plugin.World
	grid  *voxel.Grid
}

func newSite(t testing.TB, build func(*site)) *site {
	s := &site{t: t, scene: core.NewNode(), grid: new(voxel.Grid)}
	var err error
	s.world, err = plugin.NewWorld(s.scene, plugin.DefaultSettings())
	check(t, err)
	t.Cleanup(s.world.Close)
	s.body("floor", plugin.Static, vec{Y: -0.5}, mgl64.Vec3{400, 1, 400}, 1)
	_, err = s.grid.Define(voxel.Block{Name: "stone"})
	check(t, err)
	_, err = plugin.AttachVoxels(s.world, s.node("voxels", vec{}), s.grid)
	if check(t, err); build != nil {
		build(s)
	}
	return s
}

func (s *site) node(name string, at vec) *core.Node {
	node := core.NewNode()
	node.SetName(name)
	node.SetPositionVec(&at)
	s.scene.Add(node)
	return node
}

func (s *site) body(name string, kind plugin.BodyType, at vec, size mgl64.Vec3, mass float64) *plugin.Body {
	settings := plugin.DefaultBodySettings(kind)
	settings.Shape, settings.Mass = plugin.Box{Size: size}, mass
	body, err := plugin.AttachBody(s.world, s.node(name, at), settings)
	check(s.t, err)
	return body
}

// person is a box if its name starts so, and else a capsule.
func (s *site) person(name string, at vec) (c controllers.Character) {
	var err error
	if strings.HasPrefix(name, "box") {
		c, err = controllers.AttachBox(s.world, s.node(name, at), controllers.DefaultSettings())
	} else {
		c, err = controllers.AttachCapsule(s.world, s.node(name, at), controllers.DefaultSettings())
	}
	check(s.t, err)
	return c
}

// find returns nil if no node has that name.
func (s *site) find(name string) core.INode {
	for _, child := range s.scene.Children() {
		if child.Name() == name {
			return child
		}
	}
	return nil
}

func componentOf[T any](s *site, name string) (none T) {
	if node := s.find(name); node != nil {
		for _, child := range node.Children() {
			if found, ok := child.(T); ok {
				return found
			}
		}
	}
	return none
}

func (s *site) character(name string) controllers.Character {
	return componentOf[controllers.Character](s, name)
}

func (s *site) drawn(name string) vec { return s.find(name).Position() }

// match is a server and its clients, which run tick by tick. A player gets the level's
// character of its name, or else a new one, which leaves with it.
type match struct {
	*site
	*netplay.Server
	build   func(*site)
	network memlink.Network
	guests  []*guest
	left    map[string]error
	heard   []string
}

type guest struct {
	*site
	*netplay.Client
	frozen bool
	owed   float64 // ticks
	speed  float64 // of its clock
	heard  []string
}

func newMatch(t testing.TB, build func(*site), change ...func(*netplay.ServerSettings)) *match {
	m := &match{site: newSite(t, build), build: build, left: map[string]error{}}
	m.serve(&m.network, change...)
	return m
}

func (m *match) serve(listener netplay.Listener, change ...func(*netplay.ServerSettings)) {
	settings, made := netplay.DefaultServerSettings(), map[*netplay.Player]core.INode{}
	settings.Admit = func(p *netplay.Player) (controllers.Character, error) {
		if c := m.character(p.Name()); c != nil {
			return c, nil
		}
		c := m.person(p.Name(), vec{X: float32(len(made) % 8 * 6), Z: float32(20 + len(made)/8*6)})
		made[p] = c.Parent()
		return c, m.Share(c.Parent(), []byte(p.Name()))
	}
	settings.Leave = func(p *netplay.Player, reason error) {
		if m.left[p.Name()] = reason; made[p] != nil {
			m.scene.Remove(made[p])
		}
	}
	settings.Message = func(p *netplay.Player, data []byte) { m.heard = append(m.heard, p.Name()+": "+string(data)) }
	for _, apply := range change {
		apply(&settings)
	}
	var err error
	m.Server, err = netplay.NewServer(m.world, listener, settings)
	check(m.t, err)
}

func newGuest(s *site, conn netplay.Conn, name string) *guest {
	g, settings := &guest{site: s, speed: 1}, netplay.DefaultClientSettings()
	settings.Name = name
	settings.Make = func(kind []byte) (core.INode, error) { return g.person(string(kind), vec{}).Parent(), nil }
	settings.Message = func(data []byte) { g.heard = append(g.heard, string(data)) }
	var err error
	g.Client, err = netplay.NewClient(g.world, conn, settings)
	check(s.t, err)
	return g
}

// knock starts to join, and runs for a second.
func (m *match) knock(name string, conn netplay.Conn) *guest {
	g := newGuest(newSite(m.t, m.build), conn, name)
	m.guests = append(m.guests, g)
	m.run(60)
	return g
}

func (m *match) join(name string, conditions memlink.Conditions) *guest {
	m.t.Helper()
	g := m.knock(name, m.network.Dial(conditions))
	if !g.In() {
		m.t.Fatalf("%s is not in: %v", name, g.Err())
	}
	return g
}

// run calls each after every tick of the server.
func (m *match) run(ticks int, each ...func(tick int)) {
	m.t.Helper()
	for tick := range ticks {
		for _, g := range m.guests {
			if g.owed += g.speed * g.Pace(1e9).Seconds(); g.frozen {
				continue
			}
			for ; g.owed >= 1; g.owed-- {
				check(m.t, g.world.Step())
			}
		}
		check(m.t, m.world.Step())
		m.network.Tick()
		for _, call := range each {
			call(tick)
		}
	}
}

// bot stands in for a person: it turns all the time, and now and then jumps, sprints or crouches.
func (g *guest) bot(seed uint64) (stop func()) {
	dice := rand.New(rand.NewPCG(seed, 1))
	heading, turning, input := dice.Float32()*6, float32(0), controllers.Input{}
	cancel := g.world.OnTick(func(float64) {
		if dice.IntN(20) == 0 {
			turning, input = 0.1+dice.Float32()/10, controllers.Input{Jump: dice.IntN(3) == 0, Sprint: dice.IntN(3) == 0, Crouch: dice.IntN(6) == 0}
		}
		heading += turning
		if input.Move = (vec{X: math32.Cos(heading), Z: math32.Sin(heading)}); g.Character() != nil {
			g.Character().SetInput(input)
		}
	})
	return func() {
		cancel()
		g.Character().SetInput(controllers.Input{})
	}
}

// strides watches the longest move of a node in one tick of a site, and the greatest change from one move to the next, in metres.
type strides struct{ longest, jerk float32 }

func (s *site) watch(place func() vec) *strides {
	seen, last, step, ticks := new(strides), vec{}, vec{}, 0
	s.world.OnTick(func(float64) {
		now := place()
		move := *now.Clone().Sub(&last)
		if ticks > 0 {
			seen.longest = max(seen.longest, move.Length())
		}
		if ticks > 1 {
			seen.jerk = max(seen.jerk, move.DistanceTo(&step))
		}
		last, step, ticks = now, move, ticks+1
	})
	return seen
}

func (s *site) watchNode(name string) *strides { return s.watch(func() vec { return s.drawn(name) }) }
