package window

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/screen"
	"github.com/surefoot-go/surefoot/controllers/input"
)

// The test binary runs itself as the demo, since a process gets one window.
const (
	playVariable     = "SUREFOOT_TEST_PLAY"
	shotVariable     = "SUREFOOT_TEST_SHOT"
	mappingsVariable = "SUREFOOT_TEST_MAPPINGS"
)

// patience only bounds a failing test: a passing one goes on as soon as it can.
const patience = 2 * time.Minute

func TestMain(m *testing.M) {
	var err error
	if path := os.Getenv(playVariable); path != "" {
		err = play(Options{Source: Source{Name: path, Path: path}, Width: 640, Height: 360, Report: os.Stderr}, report)
	} else if text := os.Getenv(shotVariable); text != "" {
		var o ShotOptions
		if err = json.Unmarshal([]byte(text), &o); err == nil {
			err = Shot(o)
		}
	} else if text := os.Getenv(mappingsVariable); text != "" {
		var s *screen.Screen
		if s, err = screen.Open(64, 64, true); err == nil {
			err = input.AddGamepadMappings(text)
			s.PollEvents() // it would panic on an error that GLFW still held
		}
	} else {
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// sighting is what the demo tells the test after each frame.
type sighting struct {
	Feet                              mgl64.Vec3
	Speed, Pitch, Distance, MaxSpeed  float64
	Ticks                             uint64
	Blocks                            int64
	Width                             int
	Type, Footing, Held               string
	Problem, Notice                   string
	Captured, Unsaved, Asking, Tuning bool
	Paused                            bool
}

func report(g *game) {
	player, live := g.session.Player(), g.session.Live()
	feet, velocity := player.State()
	_, pitch := live.Camera().Angles()
	width, _ := g.screen.GetSize()
	json.NewEncoder(os.Stdout).Encode(sighting{
		Width: width,
		Feet:  feet, Speed: velocity.Len(), Pitch: pitch, Distance: live.Camera().Distance(), MaxSpeed: player.Settings().MaxSpeed,
		Ticks: live.Ticks(), Blocks: live.Grid().Count(), Type: typeName(player), Footing: footing(player), Held: g.builder.Held().Name,
		Problem: g.problem().Text, Notice: g.notices.Last(),
		Captured: g.controls.Captured(), Unsaved: g.session.Unsaved(), Asking: g.asking, Tuning: g.tuning, Paused: g.paused,
	})
}

// desktop is a private X server with the demo on it.
type desktop struct {
	t            *testing.T
	display      string
	server, demo *exec.Cmd
	reports      *os.File // for the demo to write to in place of stderr, unless nil
	ended        chan struct{}
	stderr       *strings.Builder // to be read once the demo has ended

	mutex  sync.Mutex
	seen   sighting
	frames int
}

func newDesktop(t *testing.T) *desktop {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			if os.Getenv("CI") != "" || os.Getenv("SUREFOOT_WINDOW_TESTS") != "" {
				t.Fatalf("the window tests need %s: %v", tool, err)
			}
			t.Skipf("the window tests need %s; `make test` installs it", tool)
		}
	}
	// The server picks a free display, and prints its number once it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		server.Process.Signal(syscall.SIGTERM)
		server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start:", err)
	}
	return &desktop{t: t, server: server, display: ":" + strings.TrimSpace(number)}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (d *desktop) self(variable, value string) *exec.Cmd {
	program, err := os.Executable()
	must(d.t, err)
	command := exec.Command(program)
	command.Env = append(os.Environ(), "DISPLAY="+d.display, "XDG_CACHE_HOME="+d.t.TempDir(), variable+"="+value)
	return command
}

// play starts the demo, and waits until its character has landed.
func (d *desktop) play(path string) {
	demo, ended := d.self(playVariable, path), make(chan struct{})
	d.demo, d.ended, d.stderr, d.seen = demo, ended, new(strings.Builder), sighting{}
	if demo.Stderr = d.stderr; d.reports != nil {
		demo.Stderr = d.reports
	}
	out, err := demo.StdoutPipe()
	must(d.t, err)
	must(d.t, demo.Start())
	go func() {
		for lines := bufio.NewScanner(out); lines.Scan(); {
			d.mutex.Lock()
			if json.Unmarshal(lines.Bytes(), &d.seen) == nil {
				d.frames++
			}
			d.mutex.Unlock()
		}
		demo.Wait()
		close(ended)
	}()
	d.t.Cleanup(func() {
		demo.Process.Kill()
		<-ended
	})
	d.await("the first frames", func(s sighting) bool { return s.Footing == "grounded" || s.Asking })
}

// send runs xdotool.
func (d *desktop) send(format string, args ...any) {
	d.t.Helper()
	command := exec.Command("xdotool", strings.Fields(fmt.Sprintf(format, args...))...)
	command.Env = append(os.Environ(), "DISPLAY="+d.display)
	if out, err := command.CombinedOutput(); err != nil {
		d.t.Fatalf("%v: %v: %s", command, err, out)
	}
}

func (d *desktop) look() (sighting, int) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.seen, d.frames
}

func (d *desktop) await(what string, reached func(sighting) bool) sighting {
	d.t.Helper()
	for deadline := time.After(patience); ; {
		s, _ := d.look()
		if reached(s) {
			return s
		}
		select {
		case <-d.ended:
			d.t.Fatalf("the demo ended before %s: %s", what, d.stderr)
		case <-deadline:
			d.t.Fatalf("gave up waiting for %s; last saw %+v", what, s)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// do sends events and waits for their effect.
func (d *desktop) do(events string, reached func(sighting) bool) sighting {
	d.t.Helper()
	d.send("%s", events)
	return d.await("the effect of "+events, reached)
}

// settle waits until the demo has taken the events that were sent, and drawn the result.
func (d *desktop) settle() sighting {
	d.t.Helper()
	_, start := d.look()
	return d.await("three frames", func(sighting) bool { _, now := d.look(); return now >= start+3 })
}

// lookAt moves the mouse until the camera has a pitch, in degrees.
func (d *desktop) lookAt(pitch float64) {
	d.t.Helper()
	for range 200 {
		pixels := int((d.settle().Pitch - pitch) / 0.15)
		if pixels > -5 && pixels < 5 {
			return
		}
		d.send("mousemove_relative -- 0 %d", min(max(pixels, -150), 150))
	}
	d.t.Fatalf("the mouse does not bring the pitch to %v", pitch)
}

// awaitExit returns what the demo wrote.
func (d *desktop) awaitExit() string {
	d.t.Helper()
	select {
	case <-d.ended:
	case <-time.After(patience):
		d.t.Fatal("the demo does not end")
	}
	if !d.demo.ProcessState.Success() {
		d.t.Fatalf("the demo failed: %s", d.stderr)
	}
	return d.stderr.String()
}
