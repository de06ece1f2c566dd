package window

import (
	"fmt"
	"slices"
	"time"

	"github.com/g3n/engine/window"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/hud"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/online"
	"github.com/surefoot-go/surefoot/cmd/demo/internal/screen"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// enter shows a newly loaded scene, after joining a server in it if that is asked for.
func (g *game) enter(live *editor.Scene) (err error) {
	if g.Join == nil {
		return g.show(live)
	}
	if g.online, err = g.Join(live); err != nil {
		return err
	}
	g.online.Say = g.say
	if err = g.show(live); err != nil {
		g.online.Close()
	}
	return err
}

// refusesOnline says so, if a key would stop, reload or save a world that is the server's.
func (g *game) refusesOnline(e window.KeyEvent) bool {
	refused := slices.Contains([]window.Key{window.KeyP, window.KeyPeriod, window.KeyT, window.KeyG, window.KeyF5, window.KeyF6, window.KeyF7, window.KeyF9}, e.Key)
	if e.Mods&(window.ModControl|window.ModSuper) != 0 {
		refused = screen.Letter(e.Key) == window.KeyS
	}
	if refused = refused && g.online != nil; refused {
		g.complain(online.ErrHostOnly)
	}
	return refused
}

// update runs the scene for a frame. A client makes up for a long one, since the server has not waited.
func (g *game) update(live *editor.Scene, elapsed time.Duration) error {
	if g.online == nil {
		return live.Update(elapsed)
	}
	most := live.World().Settings().MaxCatchUp
	for elapsed = g.online.Pace(min(elapsed, time.Second)); elapsed > most; elapsed -= most {
		if err := live.Update(most); err != nil {
			return err
		}
	}
	return live.Update(elapsed)
}

// showOnline adds the state of the connection to the HUD.
func (g *game) showOnline(s *hud.State) {
	switch {
	case g.online == nil:
	case g.online.Err() != nil:
		s.Problem = hud.Problem{Title: "Disconnected; you are on your own now", Text: g.online.Err().Error()}
	case s.Status != nil:
		s.Status.Flag = fmt.Sprintf("lead %d ms", g.online.Stats().Lead.Round(50*time.Millisecond).Milliseconds())
	}
}
