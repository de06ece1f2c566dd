package window

import (
	"errors"
	"fmt"
	"strings"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// hop takes the player to the next station, or with way -1 to the one before.
func (g *game) hop(way int) error {
	count := len(g.stage.Scenery.Stations())
	if count == 0 {
		return errors.New("this scene has no stations")
	}
	if g.station < 0 && way < 0 {
		way = 0
	}
	return g.visit(((g.station+way)%count + count) % count)
}

func (g *game) visitNamed(name string) error {
	var names []string
	for i, s := range g.stage.Scenery.Stations() {
		if strings.EqualFold(s.Name, name) {
			return g.visit(i)
		}
		names = append(names, s.Name)
	}
	return fmt.Errorf("%s has no station %q; it has %q", files.Printable(g.session.Name()), name, names)
}

func (g *game) visit(i int) error {
	if g.session.Player() == nil {
		return errNoPlayer
	}
	stations := g.stage.Scenery.Stations()
	g.station = i
	g.session.Live().Camera().Look(float64(stations[i].Yaw), -15)
	g.say(fmt.Sprintf("%s (%d of %d)", stations[i].Name, i+1, len(stations)))
	return g.session.Teleport(editor.Widen(stations[i].Feet))
}
