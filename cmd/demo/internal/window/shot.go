package window

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"slices"
	"time"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// ShotOptions say what picture to take.
type ShotOptions struct {
	Options
	Seconds float64 // to run first
	Output  string  // the PNG file
	HUD     bool
	Station string // the label of the station to start at, if any
	Frames  int    // to draw and time after the picture, for a line on Report
}

// Shot runs a scene for a while and saves its picture. Like Play, it opens the window.
func Shot(o ShotOptions) error {
	g, err := openGame(o.Options, o.Frames > 0, false)
	if err != nil {
		return err
	}
	defer g.close()
	g.bare = !o.HUD
	if o.Station != "" {
		if err := g.visitNamed(o.Station); err != nil {
			return err
		}
	}
	if err := g.fastForward(o.Seconds); err != nil {
		return err
	}
	if err := g.photograph(o.Output); err != nil || o.Frames <= 0 {
		return err
	}
	return g.timeFrames(o.Frames)
}

func (g *game) fastForward(seconds float64) error {
	const animated = 3 * time.Second // what went before leaves no trace in a pose
	ticks := int64(math.Round(seconds * g.session.Live().Document().TickRate))
	for left := ticks; left > 0 && g.failure == nil; left-- {
		if left == 1 {
			g.stage.ShowOverlay(g.Overlay) // it draws what the last tick tested
		}
		g.simulate((*editor.Scene).Step)
		if left <= int64(animated/g.tickLength()) {
			g.stage.Animate(g.tickLength())
		}
	}
	g.events.Clear() // they fade by the clock, which has hardly run
	g.notices.Clear()
	return g.failure
}

func (g *game) photograph(path string) error {
	g.screen.PollEvents()
	eye, _ := g.stage.Sight()
	g.stage.Scenery.Settle(eye)
	if err := g.draw(0, 0); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, g.screen.Picture()); err != nil {
		return err
	}
	return files.Replace(path, file.Bytes(), nil)
}

// timeFrames plays on at 60 frames a simulated second, and reports the wall
// time of a frame: ticks, animation, drawing and the swap.
func (g *game) timeFrames(count int) error {
	const step = time.Second / 60
	g.screen.SetSwapInterval(0)
	var times []time.Duration
	for range count {
		start := time.Now()
		g.screen.PollEvents()
		if err := g.draw(g.advance(step), step); err != nil {
			return err
		}
		if g.failure != nil {
			return g.failure
		}
		g.screen.SwapBuffers()
		times = append(times, time.Since(start))
		g.frameTime.add(time.Since(start), 1)
	}
	slices.Sort(times)
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	width, height := g.screen.GetFramebufferSize()
	_, err := fmt.Fprintf(g.Report, "%d frames at %dx%d on %s: median %.1f ms, 95th percentile %.1f ms\n",
		count, width, height, g.screen.Driver(), ms(times[count/2]), ms(times[count*95/100]))
	return err
}
