package sim

import (
	"testing"

	"github.com/surefoot-go/surefoot/internal/fields/fieldstest"
	"github.com/surefoot-go/surefoot/internal/geom"
)

func TestAllOfABodyIsSaved(t *testing.T) {
	b := &BodyState{Path: NewPath([]geom.Vec{{}, {X: 1}}, 1, 0), role: role{layers: new(namedLayers)}}
	fieldstest.Covers(t, b, b.Fields, "Previous", "Target", "Path", "layers") // each tick sets the first two before it reads them
	fieldstest.Covers(t, b.Path, b.Fields, "arrivals", "duration")
	fieldstest.Covers(t, b.layers, b.Fields, "Is", "Ignores")
}
