//go:build unix

package navigate_test

import (
	"bufio"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
)

var (
	levelFile   = flag.String("level", "", "a model for the benchmarks of paths")
	queriesFile = flag.String("queries", "", `their queries, one "x y z x y z" a line`)
)

// likeRecast is the agent of third_party/peers/recast.cpp, which can still jump and crouch.
func likeRecast(s *controllers.Settings) { s.StepHeight, s.MaxSlope = 0.5, 45 }

// stopwatch adds up processor time, which other programs on the machine disturb less than they do ns/op.
type stopwatch struct{ spent, started int64 }

func processorTime() int64 {
	var use syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &use))
	return use.Utime.Nano() + use.Stime.Nano()
}

func started() *stopwatch { return &stopwatch{started: processorTime()} }

func (s *stopwatch) start() { s.started = processorTime() }
func (s *stopwatch) stop()  { s.spent += processorTime() - s.started }

func (s *stopwatch) report(b *testing.B) {
	b.ReportMetric(float64(s.spent)/1e3/float64(b.N), "cpu-µs/op")
}

func loadLevel(b *testing.B) (shape plugin.Mesh, queries [][2]vec) {
	if *levelFile == "" || *queriesFile == "" {
		b.Skip("it needs -level and -queries")
	}
	model := must(meshfile.Load(os.DirFS(filepath.Dir(*levelFile)), filepath.Base(*levelFile)))
	file := must(os.Open(*queriesFile))
	defer file.Close()
	for text := bufio.NewReader(file); ; {
		var q [2]vec
		if _, err := fmt.Fscan(text, &q[0].X, &q[0].Y, &q[0].Z, &q[1].X, &q[1].Y, &q[1].Z); err != nil {
			return plugin.Mesh{Mesh: must(model.Mesh())}, queries
		}
		queries = append(queries, q)
	}
}

func onLevel(b *testing.B, shape plugin.Mesh) (*rig, character) {
	r := newRig(b, "capsule")
	r.solid(r.node(vec{}), shape)
	return r, r.add(vec{}, likeRecast)
}

// BenchmarkFirstPath times a query with no tile built, and BenchmarkAllTiles all the queries so.
func BenchmarkFirstPath(b *testing.B) { benchmarkCold(b, false) }
func BenchmarkAllTiles(b *testing.B)  { benchmarkCold(b, true) }

func benchmarkCold(b *testing.B, all bool) {
	shape, queries := loadLevel(b)
	var watch stopwatch
	for i := 0; b.Loop(); i++ {
		b.StopTimer()
		r, c := onLevel(b, shape)
		asked := queries
		if !all {
			asked = queries[i%len(queries):][:1]
		}
		b.StartTimer()
		watch.start()
		for _, q := range asked {
			_, _ = r.nav.Find(c, q[0], q[1])
		}
		watch.stop()
		r.world.Close()
	}
	watch.report(b)
}

func BenchmarkLaterPath(b *testing.B) {
	shape, queries := loadLevel(b)
	r, c := onLevel(b, shape)
	found, metres := 0.0, 0.0
	for _, q := range queries {
		if path, err := r.nav.Find(c, q[0], q[1]); err == nil {
			found, metres = found+1, metres+path.Length()
		}
	}
	watch := started()
	for i := 0; b.Loop(); i++ {
		q := queries[i/10%len(queries)] // ten times each, as the peer does
		_, _ = r.nav.Find(c, q[0], q[1])
	}
	watch.stop()
	watch.report(b)
	b.ReportMetric(100*found/float64(len(queries)), "%found")
	b.ReportMetric(metres/found, "m/path")
}

// thousand returns the tick of 1,000 characters among the pillars and steps of a square of 160 m.
func thousand(b *testing.B, mode string) (tick func()) {
	const size = 160
	r, d := newRig(b, "box"), roll(1)
	r.fill("stone", -1, size, -2, 3, -1, size)
	r.fill("air", 0, size-1, 0, 3, 0, size-1)
	for range 600 {
		x, z := 4*d.IntN(size/4), 4*d.IntN(size/4)
		r.fill("stone", x, x+d.IntN(2), 0, d.IntN(3), z, z+d.IntN(2))
	}
	anywhere := func() vec { return at(float64(4*d.IntN(size/4)+3), 0, d.in(1, size-1)) }
	crowd := make([]character, 1000)
	for i := range crowd {
		crowd[i] = r.add(at(float64(i%40*4+3), 0, float64(i/40*6+3)))
	}
	return func() {
		for i := int(r.world.Tick() % 10); i < len(crowd); i += 10 {
			if c := crowd[i]; mode != "walking" && r.nav.Status(c) != navigate.Moving {
				r.ok(r.nav.GoTo(c, anywhere()))
			} else if mode == "walking" && d.IntN(12) == 0 {
				c.Move(*new(anywhere()).Sub(new(c.Feet())))
			}
		}
		if mode == "edits" {
			where := roll(r.world.Tick() / 2) // each block goes again, so that the level stays as it is
			x, z := 4*where.IntN(size/4)+2, where.IntN(size)
			r.fill([]string{"stone", "air"}[r.world.Tick()%2], x, x, 0, 0, z, z)
		}
		r.ok(r.world.Step())
	}
}

// BenchmarkThousand times three worlds by turns, so that they share the machine's load. In one the characters
// walk straight, in one they find their way, and in one they do so while a block changes in every tick.
func BenchmarkThousand(b *testing.B) {
	const warmUp, turn = 600, 30 // ticks
	modes := [...]string{"walking", "paths", "edits"}
	var ticks [len(modes)]func()
	var watches [len(modes)]stopwatch
	for i, mode := range modes {
		ticks[i] = thousand(b, mode)
		for range warmUp {
			ticks[i]()
		}
	}
	for b.Loop() {
		for i, tick := range ticks {
			watches[i].start()
			for range turn {
				tick()
			}
			watches[i].stop()
		}
	}
	for i, mode := range modes {
		b.ReportMetric(float64(watches[i].spent)/1e3/turn/float64(b.N), "cpu-µs/tick-"+mode)
	}
}

// BenchmarkUnreachableGoal times the first answer on an endless plain, for a goal on a pillar and on an endless cliff.
func BenchmarkUnreachableGoal(b *testing.B) {
	for why, size := range map[error]float64{navigate.ErrCutOff: 3, navigate.ErrTooFar: 1e5} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			watch := started()
			for b.Loop() {
				r := newRig(b, "box")
				r.block(-1e5, 1e5, -1, 0, -1e5, 1e5)
				r.block(9, 9+size, 0, 5, -size, size)
				r.expectNoPath(r.add(vec{}), at(10, 5, 0), why)
			}
			watch.stop()
			watch.report(b)
		})
	}
}
