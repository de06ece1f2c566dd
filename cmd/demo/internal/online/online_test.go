package online

import (
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay/memlink"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

const (
	floor = `{"shape": {"size": [60, 1, 60]}, "position": [0, -0.5, 0]}`
	yard  = `{"nodes": [` + floor + `, {"name": "hero", "controller": {"type": "capsule"}}]}`
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, text string) *session.Session {
	s, err := session.Open(session.Source{Name: "yard", Data: []byte(text)}, session.Options{}, func(string) {})
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

// party is a host and its players, who run tick by tick.
type party struct {
	t       testing.TB
	host    *session.Session
	network memlink.Network
	players []*player
}

type player struct {
	*Visit
	session *session.Session
	told    string
}

func newParty(t testing.TB, text string) *party {
	p := &party{t: t, host: open(t, text)}
	_, err := Serve(p.host, &p.network, io.Discard)
	check(t, err)
	return p
}

func (p *party) run(ticks int) {
	for range ticks {
		for _, each := range p.players {
			check(p.t, each.live.Step())
		}
		check(p.t, p.host.Live().Step())
		p.network.Tick()
	}
}

// knock gets as far as the host's answer.
func (p *party) knock(text, name string) *player {
	next := &player{session: open(p.t, text)}
	var err error
	next.Visit, err = Join(next.session.Live(), p.network.Dial(memlink.Conditions{}), name)
	check(p.t, err)
	next.Say = func(text string) { next.told += text + "\n" }
	p.run(1)
	_ = next.Wait(p.t.Context()) // the answer is there
	return next
}

func (p *party) join(text, name string) *player {
	next := p.knock(text, name)
	check(p.t, next.Err())
	check(p.t, next.Begin(true))
	next.session.Delegate(next.Put)
	p.players = append(p.players, next)
	p.run(30)
	return next
}

func TestBuildingReachesEveryone(t *testing.T) {
	p := newParty(t, yard)
	builder, early := p.join(yard, "hero"), p.join(yard, "")
	cell, ramp := voxel.Cell{X: 5, Z: 5}, session.Piece{Block: voxel.Block{Name: "ramp", Shape: voxel.Slope()}, Facing: voxel.MinusZ}
	check(t, builder.session.Put(session.Spot{Cell: cell}, ramp))
	p.run(10)
	late := p.join(yard, "")
	for _, s := range []*session.Session{p.host, builder.session, early.session, late.session} {
		if got := s.At(session.Spot{Cell: cell}); got.Block.Name != "ramp" || got.Block.Shape != voxel.Slope() || got.Facing != voxel.MinusZ || s.Unsaved() != (s == p.host) {
			t.Errorf("the cell holds %+v; unsaved is %v", got, s.Unsaved())
		}
	}
	check(t, late.session.Put(session.Spot{Cell: cell}, session.Piece{}))
	if p.run(10); !early.session.At(session.Spot{Cell: cell}).Air() || p.host.Edits() != 0 {
		t.Error("the block is still there")
	}
}

func TestTheHostRefusesWhatItShould(t *testing.T) {
	p := newParty(t, yard)
	hero := p.join(yard, "hero")
	block := func(name string) []byte { return editor.EncodeBlock(voxel.Block{Name: name}) }
	for want, r := range map[string]request{
		"in the way":     {Put: &put{Name: "a", Definition: block("a")}},
		"200 m":          {Put: &put{Cell: voxel.Cell{X: 1000}}},
		"no such facing": {Put: &put{Facing: 9}},
		"that name":      {Put: &put{Name: "\x1b", Definition: block("\x1b")}},
		"cannot be sent": {Put: &put{Name: "a", Definition: []byte(`{"voxels": {"blocks": {"a": {}}, "fill": []}}`)}},
		"from the scene": {Teleport: &mgl64.Vec3{0, 1e6, 0}},
	} {
		hero.told = ""
		check(t, hero.Send(encode(r)))
		if p.run(3); !strings.Contains(hero.told, want) || p.host.Edits() > 0 {
			t.Errorf("it was told %q, want %q", hero.told, want)
		}
	}
	p.run(60)
	for x := range 200 {
		check(t, hero.Put(voxel.Cell{X: x, Y: 9}, session.Piece{Block: voxel.Block{Name: "a"}}))
	}
	if p.run(60); p.host.Edits() < 30 || p.host.Edits() > 60 { // a second's worth at once, and 50 ticks more
		t.Errorf("%d of 200 hasty requests were granted", p.host.Edits())
	}
	for name, want := range map[string]string{"hero": "already", "nobody": "no character"} {
		if err := p.knock(yard, name).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("joining as %s gives %v", name, err)
		}
	}
}

func TestAPlayersToolsActOnTheHost(t *testing.T) {
	empty := `{"nodes": [` + floor + `]}`
	p := newParty(t, empty)
	first := p.join(empty, "")
	check(t, first.session.Teleport(mgl64.Vec3{9, 0, 0}))
	check(t, first.session.Swap())
	p.run(60)
	for _, c := range []controllers.Character{p.host.Live().Entity("guest-1").Character(), first.session.Player()} {
		if _, box := c.(*controllers.Box); !box || c.Feet().X != 9 {
			t.Errorf("it is a %T at %v", c, c.Feet())
		}
	}
	fast := first.session.Player().Settings()
	fast.MaxSpeed = 50
	if err := first.session.Tune(fast); err != ErrHostOnly {
		t.Errorf("tuning gives %v", err)
	}

	watcher := p.join(empty, "")
	first.Close()
	if p.run(10); watcher.live.Entity("guest-1").InScene() || !strings.Contains(watcher.told, "guest-1 has left") {
		t.Errorf("the guest is still there, or the other was told %q", watcher.told)
	}
	next := p.join(empty, "")
	if back := watcher.live.Entity("guest-1"); !back.InScene() || back.Character().Feet().X > 2 || next.live.Player().Doc.Name != "guest-1" {
		t.Errorf("the next guest is at %v", back.Character().Feet())
	}
}

func TestEachScriptDoesItsOwnPart(t *testing.T) {
	scripted := strings.TrimSuffix(yard, "}") + `, "script": [{"at": 1, "node": "hero", "move": [1, 0, 0], "impulse": [0, 300, 0]}, {"at": 2, "jump": true}]}`
	for _, onHost := range []bool{false, true} {
		hosts, players := yard, scripted
		if onHost {
			hosts, players = scripted, yard
		}
		p := newParty(t, hosts)
		p.join(players, "hero")
		hero, top := p.host.Live().Entity("hero").Character(), [2]float32{}
		for tick := 31; tick < 180; tick++ {
			p.run(1)
			top[tick/120] = max(top[tick/120], hero.Feet().Y)
		}
		// The impulse is the host's to give, and the walk and the jump the player's.
		if top[0] > 0.5 != onHost || top[1] > 0.5 == onHost || hero.Feet().X > 0 == onHost {
			t.Errorf("with the script on the host %v, it rose by %v and ended at %v", onHost, top, hero.Feet())
		}
	}
}

func FuzzRequest(f *testing.F) {
	for _, r := range []request{
		{Put: &put{Cell: voxel.Cell{X: 4}, Name: "a", Definition: editor.EncodeBlock(voxel.Block{Name: "a", Shape: voxel.Stairs()})}},
		{Teleport: &mgl64.Vec3{1, 2, 3}, Face: &mgl64.Vec3{1, 0, 0}}, {Blast: &editor.Blast{Radius: 3, Impulse: 9}}, {Swap: true},
	} {
		f.Add(encode(r))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p := newParty(t, yard)
		bystander, sender := p.join(yard, "hero"), p.join(yard, "")
		_ = sender.Send(data) // it may be too long
		p.run(10)
		check(t, bystander.Err())
	})
}

func TestEveryEmbeddedSceneCanBePlayed(t *testing.T) {
	names, _ := fs.Glob(scenes.Embedded(), "*.json")
	for _, name := range names {
		text, err := fs.ReadFile(scenes.Embedded(), name)
		check(t, err)
		p := newParty(t, string(text))
		guest := p.join(string(text), "")
		truth := p.host.Live().Entity("guest-1").Character()
		start := truth.Feet()
		check(t, guest.session.Drive(controllers.Input{Move: math32.Vector3{X: 1}, Jump: true}))
		p.run(30)
		check(t, guest.session.Drive(controllers.Input{}))
		p.run(90)
		end, seen := truth.Feet(), guest.session.Player().Feet()
		ahead := new(truth.Velocity()).Length() * float32(guest.Stats().Lead.Seconds()) // on a ship it never stands still
		if check(t, guest.Err()); end.DistanceTo(&start) < 0.3 || end.DistanceTo(&seen) > 0.1+ahead {
			t.Errorf("%s: it went from %v to %v, and is seen at %v", name, start, end, seen)
		}
	}
}
