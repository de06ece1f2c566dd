package scenes_test

import (
	"testing"

	"github.com/g3n/engine/math32"
)

func TestFormat1Shoulder(t *testing.T) {
	_, scene := run(t, "testdata/format1/shoulder.json", 60)
	if eye := scene.Camera().Eye(); eye.DistanceTo(&math32.Vector3{X: 0.5, Y: 1.62 + 0.25, Z: 4}) > 0.005 {
		t.Errorf("the eye is at %v", eye)
	}
}
