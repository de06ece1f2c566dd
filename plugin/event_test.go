package plugin_test

import (
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin"
)

func TestAHandlerMayRemoveWhatWasMet(t *testing.T) {
	for way, removal := range removals {
		f := newFamily(t, "zone")
		node := under(f.group, 0, -0.5, 0)
		walker := must(controllers.AttachBox(f.World, node, controllers.DefaultSettings()))
		order := ""
		walker.Subscribe(plugin.OnEnter, func(_ string, ev any) {
			if e := ev.(*plugin.Event); e.Node.GetNode() == node && e.Other.GetNode() == f.node {
				order += "character, "
			}
			removal.remove(f)
		})
		f.component.Subscribe(plugin.OnEnter, func(string, any) { order += "zone, " })
		f.Subscribe(plugin.OnEnter, func(string, any) { order += "world" })
		if f.run(5 * tick); order != "character, zone, world" || f.component.InWorld() {
			t.Errorf("%s: the event went to %q", way, order)
		}
	}
}

func TestAHandlerMayRestoreOrClose(t *testing.T) {
	r := newRig(t)
	r.floor()
	var start plugin.Snapshot
	do(r.Snapshot(&start))
	drop := func() *controllers.Capsule {
		return must(controllers.AttachCapsule(r.World, r.at(0, 1, 0), controllers.DefaultSettings()))
	}
	first := drop()
	first.Subscribe(plugin.OnLand, func(string, any) { do(r.Restore(&start)) })
	if r.run(1); first.InWorld() || len(r.scene.Children()) != 1 || r.Tick() > 35 { // it falls for 27 ticks
		t.Errorf("after a restore on landing: tick %d, %d nodes", r.Tick(), len(r.scene.Children()))
	}
	drop().Subscribe(plugin.OnLand, func(string, any) { r.Close() })
	var err error
	for i := 0; i < 60 && err == nil; i++ {
		err = r.Step()
	}
	refused(t, err, "closed")
}
