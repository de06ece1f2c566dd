package sim

import (
	"testing"

	"github.com/surefoot-go/surefoot/internal/fields/fieldstest"
	"github.com/surefoot-go/surefoot/internal/geom"
)

func TestAllOfABodyIsSaved(t *testing.T) {
	b := &BodyState{Path: NewPath([]geom.Vec{{}, {X: 1}}, 1, 0)}
	fieldstest.Covers(t, b, b.Fields, "Previous", "Target", "Path") // each tick sets the first two before it reads them
	fieldstest.Covers(t, b.Path, b.Fields, "arrivals", "duration")
}
