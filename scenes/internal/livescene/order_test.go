package livescene

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

const walled = `{"position": [0, -0.5, 0], "shape": {"size": [60, 1, 60]}}, {"position": [5, 2, 0], "shape": {"size": [1, 4, 8]}},
	{"name": "hero", "controller": {"type": "capsule"}}`

func traceFor(t *testing.T, s *Scene, tracer *Tracer, ticks int) string {
	var trace []byte
	for range ticks {
		if err := s.Step(); err != nil {
			t.Fatal(err)
		}
		trace = tracer.AppendLine(trace)
	}
	return string(trace)
}

func TestGoToArrivesOrSaysWhyNotAndAMoveEndsIt(t *testing.T) {
	for actions, wanted := range map[string]string{
		`"goTo": [10, 0, 0]`:                               `{"type":"arrive","node":"hero"}`,
		`"goTo": {"position": [10, 0, 0]}`:                 `{"type":"arrive","node":"hero"}`,
		`"goTo": "friend"`:                                 `{"type":"arrive","node":"hero"}`,
		`"goTo": [5, 4, 0]`:                                `{"type":"noPath","node":"hero","reason":"nothing that`,
		`"goTo": [10, 0, 0]}, {"at": 0, "move": [0, 0, 0]`: "",
	} {
		s := build(t, fmt.Sprintf(`{"nodes": [%s, {"name": "friend", "position": [9, 0, 3], "controller": {"type": "box"}}],
			"script": [{"at": 0, %s}]}`, walled, actions))
		trace := traceFor(t, s, NewTracer(s), 240)
		if outcomes := strings.Count(trace, `"arrive"`) + strings.Count(trace, `"noPath"`); outcomes != min(len(wanted), 1) || !strings.Contains(trace, wanted) {
			t.Errorf("%s gives %d outcomes, and ends at %v", actions, outcomes, s.Player().Character().Feet())
		}
	}
}

func TestCalledWanderersComeAndGoHomeAgain(t *testing.T) {
	s := build(t, `{"nodes": [`+walled+`, {"name": "w", "position": [12, 0, 0], "controller": {"type": "box"}, "wander": {"radius": 2, "paths": true}}]}`)
	for _, come := range []bool{true, false} {
		if err := s.Apply(scenedoc.Entry{Call: &come}); err != nil {
			t.Fatal(err)
		}
		traceFor(t, s, new(Tracer{scene: s}), 540)
		x := s.Entity("w").Character().Feet().X
		if following, all := s.Called(); come != (following == all) || come && x > 2 || !come && x < 9 {
			t.Errorf("with call %v it is at x = %v, and %d of %d follow", come, x, following, all)
		}
	}
}

func TestADestinationThatIsNoneIsRefused(t *testing.T) {
	for value, wanted := range map[string]string{
		`"hero"`: "cannot follow itself", `"rock"`: "not a character", `"rok"`: `no node named "rok"`, `{}`: "either a point",
		`""`: "either a point", `[1, 2]`: "expected 3 numbers", `true`: "a list of 3 numbers, or a name",
	} {
		text := `{"nodes": [` + walled + `, {"name": "rock"}], "script": [{"at": 0, "goTo": ` + value + `}]}`
		if _, err := scenedoc.Parse(scenedoc.Source{Name: "a.json", Text: []byte(text)}); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%s gives %v", value, err)
		}
	}
}
