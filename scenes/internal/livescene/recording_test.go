package livescene

import (
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

func TestMerelyLookingAddsLittleToARecording(t *testing.T) {
	s := build(t, `{"nodes": [`+floor+`, {"controller": {"type": "box"}}], "camera": {}}`)
	for tick := range 1000 {
		e := scenedoc.Entry{Look: &[2]float64{float64(tick) / 10, 0}}
		if tick == 500 {
			e.Distance = new(7.0)
		}
		must(t, s.Apply(e))
		must(t, s.Step())
	}
	text, err := s.Recording()
	must(t, err)
	replay := build(t, string(text))
	trace(t, replay, 1000)
	yaw, _ := replay.Camera().Angles()
	if entries := len(replay.Document().Script); entries != maxGlances || yaw != 99.9 || replay.Camera().Distance() != 7 {
		t.Errorf("%d entries leave the camera at %v°, %v m away", entries, yaw, replay.Camera().Distance())
	}
}

func TestAFullRecordingSaysSo(t *testing.T) {
	s := build(t, `{"nodes": [{"controller": {"type": "box"}}]}`)
	s.recording.entries = make([]scenedoc.Entry, maxRecorded)
	must(t, s.Apply(scenedoc.Entry{Jump: new(true)}))
	if _, err := s.Recording(); err == nil || !strings.Contains(err.Error(), "limit") || s.recording.entries != nil {
		t.Errorf("got %v, with %d entries kept", err, len(s.recording.entries))
	}
}
