package session

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/g3n/engine/math32"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// follow notes, after each tick, the exact state of all that moves.
func follow(live *editor.Scene) *[]string {
	var states []string
	live.World().AfterTick(func() {
		state := fmt.Sprint(live.Grid().Count())
		for _, e := range live.Entities() {
			var position, velocity mgl64.Vec3
			if c := e.Character(); c != nil {
				position, velocity = c.State()
			} else {
				position, velocity = e.Body.State()
			}
			state += fmt.Sprintf(" %x %x", [3]float64(position), [3]float64(velocity))
		}
		states = append(states, state)
	})
	return &states
}

// playAtRandom does all that a player can, over frames of uneven length, as the window does it.
func playAtRandom(t *testing.T, s *Session, random *rand.Rand) {
	signed := func() float32 { return 2*random.Float32() - 1 }
	var c controllers.Input
	s.Live().World().OnTick(func(float64) {
		c.Fly = c.Fly != (random.IntN(150) == 0)
		c.Jump = random.IntN(30) == 0 || c.Jump && random.IntN(10) > 0
		if random.IntN(12) == 0 {
			c.Move = math32.Vector3{X: signed(), Y: signed(), Z: signed()}
			c.Crouch, c.Sprint = random.IntN(5) == 0, random.IntN(3) == 0
		}
		must(t, s.Drive(c))
	})
	for range 250 {
		near := s.Player().Feet()
		near.Add(&math32.Vector3{X: 2 * signed(), Z: 2 * signed()})
		switch random.IntN(30) {
		case 0:
			must(t, s.Swap())
		case 1:
			settings := s.Player().Settings()
			settings.MaxSpeed, settings.Height = 2+5*random.Float64(), 1.5+random.Float64()
			must(t, s.Tune(settings))
		case 2:
			must(t, s.Blast(near, 5, 300))
		case 3, 4, 5:
			_ = s.Put(Spot{Cell: s.Live().Grid().CellAt(editor.Widen(near))}, brick) // refused inside a character
		case 6:
			must(t, s.Put(Spot{Cell: voxel.Cell{X: int(near.X), Y: -1, Z: int(near.Z)}}, Piece{}))
		case 7:
			s.Live().Camera().Turn(float64(30*signed()), float64(10*signed()))
		case 8:
			must(t, s.Live().Step())
		case 9:
			must(t, s.Respawn())
		}
		must(t, s.Live().Update(time.Duration(random.IntN(50_000))*time.Microsecond))
	}
}

func TestARecordingReplaysBitForBit(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 1))
		s := openText(t, strings.Replace(yard, "{\n", fmt.Sprintf(`{"tickRate": %v,`, []float64{60, 144, 33.3}[seed%3]), 1))
		if seed >= 3 { // it then starts from a reload, with unsaved work carried over
			playAtRandom(t, s, random)
			if !s.Reload() {
				t.Fatal(s.Problem())
			}
		}
		played := follow(s.Live())
		playAtRandom(t, s, random)
		must(t, s.Live().Step())
		path, seconds, err := s.SaveRecording()
		must(t, err)

		doc, err := editor.Loader{}.Load(path)
		must(t, err)
		live, err := editor.Build(doc, editor.Options{})
		must(t, err)
		defer live.Close()
		replayed := follow(live)
		for range int(math.Round(seconds * doc.TickRate)) {
			must(t, live.Step())
		}
		if len(*played) < 150 || len(*replayed) != len(*played) {
			t.Fatalf("seed %d: played %d ticks, replayed %d", seed, len(*played), len(*replayed))
		}
		for i, want := range *played {
			if got := (*replayed)[i]; got != want {
				t.Fatalf("seed %d, tick %d:\nplayed   %s\nreplayed %s", seed, i+1, want, got)
			}
		}
		if live.World().Hash() != s.Live().World().Hash() {
			t.Errorf("seed %d: the hashes differ", seed)
		}
	}
}

func TestHeldKeysAreRecordedOnce(t *testing.T) {
	s := openText(t, yard)
	for range 50 {
		must(t, s.Drive(controllers.Input{Move: math32.Vector3{X: 0.6, Z: -0.8}, Sprint: true}))
		run(t, s, 1)
	}
	path, _, err := s.SaveRecording()
	must(t, err)
	if text := read(t, path); strings.Count(text, `"at"`) != 3 || !strings.Contains(text, "[0.6, 0, -0.8]") {
		t.Errorf("recorded:\n%s", text)
	}
}
