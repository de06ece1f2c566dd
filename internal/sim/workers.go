package sim

import (
	"runtime"
	"sync/atomic"
)

// How many of each a thread takes at a time, at most. Equal shares would wait for the slowest core.
const actorPortion, groupPortion, bodyPortion, islandPortion = 64, 8, 32, 16

// workers are the threads of a tick. The caller's goroutine is the first. It never
// waits for one that has not begun, so a job that is over quickly costs it no more.
type workers struct {
	scratch []*Scratch
	calls   []chan struct{}

	job            func(s *Scratch, from, to int)
	count, portion int
	// round is odd while the job is open.
	round, taken, busy atomic.Int64
}

func (p *workers) start(scratch []*Scratch) {
	p.scratch = scratch
	for _, s := range scratch[1:] {
		calls := make(chan struct{}, 1)
		p.calls = append(p.calls, calls)
		go p.serve(s, calls)
	}
}

func (p *workers) stop() {
	for _, calls := range p.calls {
		close(calls)
	}
	p.calls = nil
}

// main returns the caller's scratch.
func (p *workers) main() *Scratch { return p.scratch[0] }

// run calls job for each portion of count, on any thread, and waits for all.
func (p *workers) run(job func(s *Scratch, from, to int), count, portion int) {
	if count <= portion || p.calls == nil {
		for from := 0; from < count; from += portion {
			job(p.main(), from, min(from+portion, count))
		}
		return
	}
	portion = min(portion, max(count/(8*len(p.scratch)), portion/8)) // so that the threads end at about the same time
	p.job, p.count, p.portion = job, count, portion
	p.taken.Store(0)
	p.round.Add(1)
	for _, calls := range p.calls[:min(len(p.calls), count/portion)] {
		select {
		case calls <- struct{}{}:
		default:
		}
	}
	p.work(p.main())
	for p.round.Add(1); p.busy.Load() != 0; {
		runtime.Gosched()
	}
}

func (p *workers) work(s *Scratch) {
	for {
		from := int(p.taken.Add(int64(p.portion))) - p.portion
		if from >= p.count {
			return
		}
		p.job(s, from, min(from+p.portion, p.count))
	}
}

// serve helps with jobs. After one it looks out for the next for about 0.1 ms, since waking may take as long.
func (p *workers) serve(s *Scratch, calls <-chan struct{}) {
	const patience = 1 << 18
	var done int64
	for range calls {
		for idle := 0; idle < patience; idle++ {
			if round := p.round.Load(); round&1 == 1 && round != done {
				if p.busy.Add(1); p.round.Load() == round {
					p.work(s)
				}
				p.busy.Add(-1)
				done, idle = round, 0
			}
		}
	}
}

// ShareActors hands runs of the actors to visit, on all threads, and waits for them.
func (w *World) ShareActors(visit func([]*Actor)) {
	w.visit = visit
	w.workers.run((*Scratch).visitActors, len(w.Actors()), 32*actorPortion) // it is little work beside a tick
}

func (s *Scratch) visitActors(from, to int) { s.World.visit(s.World.crowd.actors[from:to]) }
