package scenes_test

import (
	"math"
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
)

func TestFormat1Moves(t *testing.T) {
	_, scene := run(t, "testdata/format1/moves.json", 60)
	dasher := scene.Character("dasher")
	feet, settings := dasher.Feet(), dasher.Settings()
	for what, holds := range map[string]bool{
		"the drive went 4 m on and 1 m up": math.Hypot(float64(feet.X)-4, float64(feet.Y)-1) < 0.01,
		"the dasher looks back":            dasher.Facing().X < -0.999,
		"the settings are the file's":      settings.Shove == 900 && settings.Unstandable,
		"the climber hangs":                scene.Character("climber").Mode() == controllers.Hanging,
		// A second at g·sin 30°·cos 30°.
		"the slider goes at 4.25 m/s": math.Abs(float64(scene.Character("slider").Velocity().X)+4.25) < 0.15,
	} {
		if !holds {
			t.Errorf("not so: %s", what)
		}
	}
}
