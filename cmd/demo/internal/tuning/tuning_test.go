package tuning

import (
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
)

func TestEverySliderHoldsItsDefaultAndEndsOnValidSettings(t *testing.T) {
	for _, k := range Knobs() {
		s := controllers.DefaultSettings()
		if value := k.Get(s); k.At(k.Share(value)) != value {
			t.Errorf("%s: the default %v is not on the slider", k.Name, value)
		}
		for _, share := range []float64{0, 1} {
			k.Set(&s, k.At(share))
			if err := s.Validate(); err != nil || k.Share(k.Get(s)) != share {
				t.Errorf("%s at %v: %v, %v", k.Name, share, k.Text(k.Get(s)), err)
			}
		}
	}
}

func TestCarryTakesOnlyWhatWasTurned(t *testing.T) {
	before := controllers.DefaultSettings()
	after, onto := before, before
	after.JumpHeight, after.Mass, onto.Mass, onto.MaxSpeed = 3, 50, 60, 9
	if got, turned := Carry(before, after, onto); !turned || got.JumpHeight != 3 || got.Mass != 60 || got.MaxSpeed != 9 {
		t.Errorf("got %+v, %v", got, turned)
	}
}
