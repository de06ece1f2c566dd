package motor

import (
	"math"
	"testing"
)

func TestCurvesMatchTheStandardLibrary(t *testing.T) {
	for x := 0.0; x < 40; x += 0.0137 {
		share := math.Mod(x, 1)
		if math.Abs(tanh(3*x, 3)-math.Tanh(x)) > 2e-3 || math.Abs(decay(x)/math.Exp(-x)-1) > 1e-13 || math.Abs(power(share, x)-math.Pow(share, x)) > 1e-13 {
			t.Fatalf("at %v: tanh %v, decay %v, power %v", x, tanh(x, 1), decay(x), power(share, x))
		}
	}
	if power(0, 0.1) != 0 || tanh(0, 0) != 1 {
		t.Error("a braking of 1, or a top speed of 0, gives no number")
	}
}
