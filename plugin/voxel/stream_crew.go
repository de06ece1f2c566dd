package voxel

import (
	"fmt"
	"sync"

	"github.com/surefoot-go/surefoot/internal/blocks"
)

// job is one chunk to load or to save. Nothing that it points to changes while a worker has it.
type job struct {
	at     blocks.Cell
	kinds  blocks.Kinds
	saving bool
	chunk  *blocks.Chunk
	err    error
}

// crew is a streamer's workers. Its channels have room for all jobs that may be under way, so no send waits.
type crew struct {
	loads, saves, done chan job
	quit               chan struct{}
	running            sync.WaitGroup
}

type worker struct {
	generate func(Cell, *Chunk) error
	store    ChunkStore
	chunk    Chunk
	cells    blocks.Cells
}

func startCrew(settings StreamSettings) *crew {
	c := &crew{
		loads: make(chan job, maxLoads), saves: make(chan job, maxSaves), done: make(chan job, maxLoads+maxSaves),
		quit: make(chan struct{}),
	}
	for range max(settings.Workers, 1) {
		c.running.Go(func() { c.work(&worker{generate: settings.Generate, store: settings.Store}) })
	}
	return c
}

func (c *crew) stop() {
	close(c.quit)
	c.running.Wait()
}

func (c *crew) work(w *worker) {
	for {
		var j job
		select {
		case <-c.quit:
			return
		case j = <-c.saves:
			if err := w.save(&j); err != nil {
				j.err = fmt.Errorf("the chunk at %v is not stored: %w", j.at.Low(), err)
			}
		case j = <-c.loads:
			if err := w.load(&j); err != nil {
				j.err = fmt.Errorf("the chunk at %v is not loaded: %w", j.at.Low(), err)
			} else {
				j.chunk = j.kinds.Build(&w.cells)
			}
		}
		c.done <- j
	}
}

func (w *worker) load(j *job) error {
	low := Cell(j.at.Low())
	if w.store != nil {
		if data, found, err := w.store.Load(low); err != nil {
			return err
		} else if found {
			return j.kinds.Decode(data, &w.cells)
		}
	}
	clear(w.chunk[:])
	if w.generate != nil {
		if err := w.generate(low, &w.chunk); err != nil {
			return err
		}
	}
	return w.chunk.pack(j.kinds, &w.cells)
}

func (w *worker) save(j *job) error {
	j.chunk.Read(&w.cells)
	for i := range w.cells {
		for y := range ChunkSize {
			w.cells[i][y] &^= blocks.Unloaded // a mark of SetLoaded is no part of the world
		}
	}
	data, err := j.kinds.Encode(nil, &w.cells)
	if err != nil {
		return err
	}
	return w.store.Save(Cell(j.at.Low()), data)
}
