package window

import (
	"fmt"
	"image"
	"time"

	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/builder"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/hud"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/online"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/screen"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/stage"
	"github.com/surefoot-go/surefoot/controllers/input"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/editor"
	"github.com/surefoot-go/surefoot/scenes/scenery"
)

// shortestFrame keeps a display without vertical sync from using a whole processor.
const shortestFrame = time.Second / 250

type game struct {
	Options
	screen   *screen.Screen
	session  *session.Session
	stage    *stage.Stage
	builder  *builder.Builder
	controls *input.Controls // nil in a shot
	online   *online.Visit   // nil unless it has joined a server
	panels

	paused, building, helping, tuning, bare    bool // bare: no HUD
	asking, quitting, keepingApart, discarding bool
	station                                    int     // the last one hopped to; -1 for none
	dragged                                    int     // the slider under the mouse; -1 for none
	thirdPerson                                float64 // the camera's distance to go back to, in m
	failure                                    error   // of a tick
	title                                      string
	lastFrame                                  time.Time
}

// openGame loads the scene before it opens the window, so that a mistake in
// the file is reported without one.
func openGame(o Options, animated, played bool) (*game, error) {
	o, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	g := &game{Options: o, panels: newPanels(), station: -1, dragged: -1, thirdPerson: 4}
	err = o.Loading(func(progress func(string)) (_ *editor.Document, err error) {
		if g.session, err = session.Open(o.Source, session.Options{Threads: o.Threads, Journal: played && o.Join == nil, Show: g.enter}, progress); err != nil {
			return nil, err
		}
		return g.session.Live().Document(), nil
	})
	if err != nil {
		if g.session != nil {
			g.stage.Dispose()
			g.session.Close()
		}
		return nil, err
	}
	if g.builder = builder.New(g.session); g.online != nil {
		g.session.Delegate(g.online.Put)
	}
	if g.screen, err = screen.Open(o.Width, o.Height, animated); err != nil {
		g.stage.Dispose()
		g.session.Close()
		return nil, err
	}
	scenery.RegisterShaders(g.screen.Renderer)
	return g, nil
}

func (g *game) close() {
	if g.online != nil {
		g.online.Close()
	}
	if g.controls != nil {
		g.controls.Dispose()
	}
	g.stage.Dispose()
	g.session.Close()
	g.screen.Destroy()
}

// show puts a newly loaded scene on the stage, in place of the one before.
func (g *game) show(live *editor.Scene) error {
	next, err := stage.New(live)
	if err != nil {
		return err
	}
	if old := g.stage; old != nil {
		if old.Spectator != nil && next.Spectator != nil {
			next.Spectator.Take(old.Spectator)
		}
		old.Dispose()
	}
	g.stage, g.failure = next, nil
	if g.controls != nil {
		g.controls.SetCamera(next.Camera())
	}
	live.World().OnTick(g.tick)
	g.watchEvents(live)
	eye, _ := next.Sight()
	next.Scenery.Settle(eye)
	return nil
}

// listen starts taking input.
func (g *game) listen() (err error) {
	settings := input.DefaultSettings()
	settings.Keys[window.KeyF], settings.Buttons[glfw.ButtonY] = input.Fly, input.Fly
	settings.CaptureOnClick = false // a click may be meant for the HUD
	if g.controls, err = input.New(g.stage.Camera(), settings); err != nil {
		return err
	}
	g.screen.Subscribe(window.OnKeyDown, func(_ string, e any) { g.key(*e.(*window.KeyEvent), false) })
	g.screen.Subscribe(window.OnKeyRepeat, func(_ string, e any) { g.key(*e.(*window.KeyEvent), true) })
	g.screen.Subscribe(window.OnMouseDown, func(_ string, e any) { g.click(*e.(*window.MouseEvent)) })
	g.screen.Subscribe(window.OnMouseUp, func(string, any) { g.dragged = -1 })
	g.screen.Subscribe(window.OnCursor, func(_ string, e any) { g.drag(*e.(*window.CursorEvent)) })
	g.screen.SetSwapInterval(1)
	g.lastFrame = time.Now()
	if warning := g.warning(); warning != "" {
		g.say(warning)
	}
	g.setAsking(g.session.Recoverable())
	return nil
}

// tick runs before each of the world's ticks.
func (g *game) tick(dt float64) {
	player := g.session.Player()
	if g.controls == nil || player == nil {
		return
	}
	g.complain(g.session.Drive(g.controls.Read(player, dt)))
}

func (g *game) frame() error {
	time.Sleep(shortestFrame - time.Since(g.lastFrame))
	now := time.Now()
	elapsed := now.Sub(g.lastFrame)
	g.lastFrame = now
	g.frameTime.add(elapsed, 1)

	g.screen.PollEvents()
	if g.screen.ShouldClose() {
		g.screen.SetShouldClose(false)
		g.askToQuit()
	}
	if g.session.Refresh(now) {
		g.sayReloaded()
	}
	g.retitle()
	if err := g.draw(g.advance(elapsed), elapsed); err != nil {
		return err
	}
	g.screen.SwapBuffers()
	return nil
}

// advance moves the world, and returns how much time passed in it.
func (g *game) advance(elapsed time.Duration) time.Duration {
	if spectator := g.stage.Spectator; spectator != nil && g.controls != nil {
		dt := min(elapsed.Seconds(), 0.25)
		spectator.Fly(g.controls.Read(nil, dt), dt)
	}
	if g.paused || g.asking || g.failure != nil {
		elapsed = 0 // the camera still follows the mouse
	}
	g.simulate(func(live *editor.Scene) error { return g.update(live, elapsed) })
	return elapsed
}

// simulate times the ticks that run makes. A failure stops the world but not
// the window, so that the file can be mended and the building saved.
func (g *game) simulate(run func(*editor.Scene) error) {
	live := g.session.Live()
	ticks, start := live.Ticks(), time.Now()
	if err := run(live); err != nil && g.failure == nil {
		g.failure = err
	}
	if ran := int(live.Ticks() - ticks); ran > 0 {
		g.tickTime.add(time.Since(start), ran)
	}
}

// draw takes the time that passed in the world and on the clock.
func (g *game) draw(inWorld, onClock time.Duration) error {
	width, height := g.screen.GetFramebufferSize()
	if width == 0 || height == 0 { // minimized
		return nil
	}
	g.stage.Frame(float32(width)/float32(height), g.controls != nil || !g.bare)
	g.stage.ShowOverlay(g.Overlay)
	g.hud.Resize(width, height, g.screen.Density())
	panels := g.hud.Paint(g.hudState(time.Now()))
	g.stage.Scenery.KeepLabelsClear(g.stage.Lens, image.Pt(width, height), hud.Covered(panels))
	g.stage.Update(inWorld)
	g.stage.Effects.Update(onClock)
	g.outline()
	return g.screen.Draw(g.session.Live().Root(), g.stage.Lens, panels)
}

func (g *game) retitle() {
	mark := ""
	if g.session.Unsaved() {
		mark = " (unsaved)"
	}
	if title := fmt.Sprintf("%s%s - Surefoot", files.Printable(g.session.Name()), mark); title != g.title {
		g.title = title
		g.screen.SetTitle(title)
	}
}
