package scenes_test

import (
	"math"
	"testing"
)

func TestFormat1Props(t *testing.T) {
	_, scene := run(t, "testdata/format1/props.json", 180)
	crate := scene.Body("crate")
	for what, c := range map[string]struct{ got, want float32 }{
		"the crate's place":  {crate.Position().X, 4},
		"the crate's height": {crate.Position().Y, 0.5},
		"the crate's turn":   {crate.Quaternion().Y, math.Sqrt2 / 2},
		"the gate's height":  {scene.Body("gate").Position().Y, 3.02},
		"the vane's pace":    {scene.Body("vane").Spin().Y / 90, 1},
	} {
		if math.Abs(float64(c.got-c.want)) > 0.005 {
			t.Errorf("%s is %v, want %v", what, c.got, c.want)
		}
	}
}
