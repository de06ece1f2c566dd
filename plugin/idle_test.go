package plugin_test

import (
	"testing"

	"github.com/surefoot-go/surefoot/plugin"
)

func TestAnIdleKinematicBodyFollowsItsParentAwayAndBack(t *testing.T) {
	r := newRig(t)
	group := r.at(0, 0, 0)
	door := r.body(plugin.Kinematic, under(group, 1, 0, 0), box(1, 2, 0.1))
	for _, x := range []float32{0, 2, 0, -1} {
		group.SetPositionX(x)
		do(r.Step())
		if at, _ := door.State(); at.X() != float64(x)+1 {
			t.Errorf("the body is at %v a tick after its parent went to %v", at.X(), x)
		}
		r.run(1)
	}
}
