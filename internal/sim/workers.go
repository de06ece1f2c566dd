package sim

import (
	"iter"
	"sync"
	"sync/atomic"
)

// workers are the threads that step the free actors. The caller's goroutine is the first.
type workers struct {
	world   *World
	scratch []*Scratch
	orders  []chan job
	running sync.WaitGroup
	taken   atomic.Int64
	visit   func([]*Actor)
}

type job uint8

const (
	finishFree job = iota
	visitAll
)

// worthThreads is the least number of actors that repays waking other threads.
const worthThreads = 2 * portion

func (p *workers) start(w *World, threads int) {
	p.world, p.scratch = w, []*Scratch{{World: w}}
	for i := 1; i < threads; i++ {
		orders := make(chan job, 1)
		p.scratch, p.orders = append(p.scratch, &Scratch{World: w}), append(p.orders, orders)
		go func() {
			for j := range orders {
				p.do(j, i)
				p.running.Done()
			}
		}()
	}
}

func (p *workers) stop() {
	for _, orders := range p.orders {
		close(orders)
	}
	p.orders = nil
}

// main returns the scratch that holds the whole batch.
func (p *workers) main() *Scratch { return p.scratch[0] }

func (p *workers) run(j job, actors int) {
	p.taken.Store(0)
	if actors < worthThreads || p.orders == nil {
		for i := range p.scratch {
			p.do(j, i)
		}
		return
	}
	p.running.Add(len(p.orders))
	for _, orders := range p.orders {
		orders <- j
	}
	p.do(j, 0)
	p.running.Wait()
}

func (p *workers) do(j job, thread int) {
	switch s, all := p.scratch[thread], p.world.crowd.actors; j {
	case finishFree:
		s.finish(s.pending)
	case visitAll:
		for from := range p.portions(len(all)) {
			p.visit(all[from:min(from+portion, len(all))])
		}
	}
}

// portion is how many actors a thread takes at a time. Equal shares would wait for the slowest core.
const portion = 256

// portions yields the first index of each portion of count that no other thread has taken.
func (p *workers) portions(count int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for {
			if from := int(p.taken.Add(portion)) - portion; from >= count || !yield(from) {
				return
			}
		}
	}
}

// ShareActors hands runs of the actors to visit, on all threads, and waits for them.
func (w *World) ShareActors(visit func([]*Actor)) {
	w.workers.visit = visit
	w.workers.run(visitAll, len(w.Actors())/8) // it is an eighth of the work of a tick
}
