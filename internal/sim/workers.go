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

	job     func(s *Scratch, from, to int)
	portion int
	// round is odd while the job is open.
	round, busy atomic.Int64
	shares      []share
}

// share is the part of a job that one thread does first. It gets much the same bodies in every job, and has them in its cache.
type share struct {
	next atomic.Int64
	end  int
	_    [112]byte // keeps two threads off one cache line
}

func (p *workers) start(scratch []*Scratch) {
	p.scratch, p.shares = scratch, make([]share, len(scratch))
	for thread := 1; thread < len(scratch); thread++ {
		calls := make(chan struct{}, 1)
		p.calls = append(p.calls, calls)
		go p.serve(thread, calls)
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
	p.job, p.portion = job, portion
	for i := range p.shares {
		p.shares[i].next.Store(int64(count * i / len(p.shares)))
		p.shares[i].end = count * (i + 1) / len(p.shares)
	}
	p.round.Add(1)
	for _, calls := range p.calls[:min(len(p.calls), count/portion)] {
		select {
		case calls <- struct{}{}:
		default:
		}
	}
	p.work(0)
	for p.round.Add(1); p.busy.Load() != 0; {
		runtime.Gosched()
	}
}

// work does a thread's own share, and then helps with the others.
func (p *workers) work(thread int) {
	for i := range p.shares {
		for share := &p.shares[(thread+i)%len(p.shares)]; ; {
			from := int(share.next.Add(int64(p.portion))) - p.portion
			if from >= share.end {
				break
			}
			p.job(p.scratch[thread], from, min(from+p.portion, share.end))
		}
	}
}

// serve helps with jobs. After one it looks out for the next for about 0.1 ms, since waking may take as long.
func (p *workers) serve(thread int, calls <-chan struct{}) {
	const patience = 1 << 18
	var done int64
	for range calls {
		for idle := 0; idle < patience; idle++ {
			if round := p.round.Load(); round&1 == 1 && round != done {
				if p.busy.Add(1); p.round.Load() == round {
					p.work(thread)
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

// ShareBodies is ShareActors for a list of bodies.
func (w *World) ShareBodies(list []*Body, visit func([]*Body)) {
	w.shared, w.visitBodies = list, visit
	w.workers.run((*Scratch).visitBodies, len(list), 4*bodyPortion)
	w.shared = nil
}

func (s *Scratch) visitBodies(from, to int) { s.World.visitBodies(s.World.shared[from:to]) }
