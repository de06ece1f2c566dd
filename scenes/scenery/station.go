package scenery

import (
	"cmp"
	"slices"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
)

// Station is a place that the scene's file marks for a visit.
type Station struct {
	// Name is the first line of the node's label, or else the node's name,
	// without control characters.
	Name string
	// Feet is where to stand, in the world.
	Feet math32.Vector3
	// Yaw is where to look, in degrees, as the camera counts them.
	Yaw float64
}

// Stations lists the scene's stations, in the order of its file.
func (s *Scenery) Stations() []Station { return slices.Clone(s.stations) }

func stationOf(e *livescene.Entity) Station {
	frame, feet := e.Node.MatrixWorld(), vectorOf(e.Doc.Station.Position)
	station := Station{Feet: *feet.ApplyMatrix4(&frame), Yaw: e.Doc.Station.Yaw}
	if lines := linesOf(cmp.Or(e.Doc.Label, e.Doc.Name)); len(lines) > 0 {
		station.Name = lines[0]
	}
	return station
}
