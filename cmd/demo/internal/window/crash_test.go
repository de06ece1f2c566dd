package window

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// dig plays a scene and removes one block.
func (d *desktop) dig(path string) {
	d.play(path)
	d.capture()
	d.do("key b click 1", blocks(-1))
}

func (d *desktop) awaitEnd() {
	d.t.Helper()
	select {
	case <-d.ended:
	case <-time.After(patience):
		d.t.Fatal("the demo does not end")
	}
}

func TestBuildingOutlivesTheProcess(t *testing.T) {
	for name, end := range map[string]func(*desktop){
		"killed, as when memory runs out": func(d *desktop) { must(d.t, d.demo.Process.Kill()) },
		"the X server goes":               func(d *desktop) { must(d.t, d.server.Process.Signal(syscall.SIGTERM)) },
		"the window is destroyed":         func(d *desktop) { d.send("search --name Surefoot windowclose") },
	} {
		t.Run(name, func(t *testing.T) {
			d, path := newDesktop(t), writeScene(t)
			d.dig(path)
			end(d)
			d.awaitEnd()

			d = newDesktop(t)
			d.play(path)
			if s := d.settle(); !s.Asking || !blocks(0)(s) {
				t.Fatalf("the next start shows %+v", s)
			}
			d.do("mousemove 320 180 key r", blocks(-1))
			d.do("key ctrl+s", func(s sighting) bool { return !s.Unsaved })
			if left, _ := filepath.Glob(path + "*.unsaved"); load(t, path).Grid().Count() != walledBlocks-1 || left != nil {
				t.Errorf("the block is not saved, or %v is left", left)
			}
		})
	}
}

func TestTheGameGoesOnWhenItsOutputHasNoReader(t *testing.T) {
	d, path := newDesktop(t), writeScene(t)
	reader, writer, err := os.Pipe()
	must(t, err)
	defer writer.Close()
	must(t, reader.Close())
	d.reports = writer
	d.dig(path)
	d.do("key F9", says("Recorded"))
}

func TestAStrayClickBuildsNothing(t *testing.T) {
	d := newDesktop(t)
	d.play(writeScene(t))
	d.capture()
	if s := d.do("click 1 click 3 key p", func(s sighting) bool { return s.Paused }); s.Unsaved {
		t.Errorf("%+v", s)
	}
}

func TestFullScreenGivesTheWindowBack(t *testing.T) {
	d := newDesktop(t)
	d.play(writeScene(t))
	d.do("search --name Surefoot windowsize 480 270 mousemove 100 100", func(s sighting) bool { return s.Width == 480 })
	d.do("key F11", func(s sighting) bool { return s.Width == 640 })
	d.do("key F11", func(s sighting) bool { return s.Width == 480 })
}

func TestGamepadMappings(t *testing.T) {
	const sound = "03000000ffff0000ffff000000010000,Test pad,a:b0,b:b1,leftx:a0,lefty:a1,"
	for text, want := range map[string]string{"# pads\r\n\r\n" + sound + "\r\n": "", sound + "\nabc,Short id,a:b0,": "line 2", "Test pad": "line 1"} {
		out, err := newDesktop(t).self(mappingsVariable, text).CombinedOutput()
		if (err != nil) != (want != "") || !strings.Contains(string(out), want) || strings.Count(string(out), "\n") > 1 {
			t.Errorf("%q: %v: %s", text, err, out)
		}
	}
}
