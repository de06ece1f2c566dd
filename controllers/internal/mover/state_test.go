package mover

import (
	"testing"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/fields/fieldstest"
)

func TestAllOfACharacterIsSaved(t *testing.T) {
	s := &saved{State: State{Rules: new(Rules)}}
	drawn, derived := []string{"previous", "previousLag", "previousFacing"}, []string{"Rules", "footing.Support", "footing.Clearing"}
	fieldstest.Covers(t, s, s.fields, append(drawn, derived...)...)
	settings := new(motor.Settings)
	fieldstest.Covers(t, settings, settings.Fields)
}
