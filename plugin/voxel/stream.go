package voxel

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// StreamSettings say where an endless grid's chunks come from, and which are loaded.
type StreamSettings struct {
	// Around returns the points to keep loaded, such as the feet of the players.
	Around func() []mgl64.Vec3
	// Radius is how far from them chunks are loaded, in metres along the ground.
	Radius float64
	// Height is how far above and below them. It is Radius unless set.
	Height float64
	// Generate fills a chunk that was never stored, given its low cell. The chunk
	// starts as air. It runs on a worker, so it must not touch the grid or the
	// world, and it must give the same chunk each time. Nil makes air.
	Generate func(low Cell, chunk *Chunk) error
	// Store keeps edited chunks. Without one, they stay in memory for good.
	Store ChunkStore
	// SaveEvery is how often edited chunks are stored, and how soon what failed
	// is tried again. It is 2 s unless set.
	SaveEvery time.Duration
	// Workers is how many goroutines call Generate and Store. It is 1 unless set.
	Workers int
}

// The most jobs that are under way at once. The first bounds the work of one Update.
const (
	maxLoads = 128
	maxSaves = 16
)

// Streamer keeps the chunks of an endless grid loaded around some points. An
// edited chunk stays in the grid until the store has it, so no failure loses it.
// Use a streamer from the goroutine that edits the grid.
type Streamer struct {
	settings StreamSettings
	store    *blocks.Store // nil once closed
	plan     plan
	crew     *crew

	busy         map[blocks.Cell]bool // a chunk has one job at a time
	loads, saves int                  // under way
	failed       map[blocks.Cell]bool // left alone until the next round
	leaving      map[blocks.Cell]bool // loaded, but out of range
	due          []blocks.Cell        // to be saved in this round
	round        time.Time
	turnover     uint64 // the store's, unless something else has loaded or unloaded chunks
}

// Stream starts to stream an endless grid. Call [Streamer.Update] each frame or
// tick, and [Streamer.Close] at the end.
func Stream(grid *Grid, settings StreamSettings) (*Streamer, error) {
	switch {
	case grid == nil || !grid.Endless():
		return nil, errNotEndless
	case grid.store().Streamed:
		return nil, errors.New("the grid already has a streamer: close that first")
	case settings.Around == nil:
		return nil, errors.New("the stream's settings have no Around function")
	case settings.SaveEvery < 0:
		return nil, fmt.Errorf("the stream's SaveEvery is %v: it cannot be negative", settings.SaveEvery)
	case settings.Workers < 0 || settings.Workers > maxLoads:
		return nil, fmt.Errorf("the stream has %d workers: it can have from 1 to %d", settings.Workers, maxLoads)
	}
	settings.SaveEvery = cmp.Or(settings.SaveEvery, 2*time.Second)
	p, err := newPlan(settings.Radius, cmp.Or(settings.Height, settings.Radius), grid.Size()*ChunkSize)
	if err != nil {
		return nil, err
	}
	store := grid.store()
	store.Streamed = true
	return &Streamer{
		settings: settings, store: store, plan: p, crew: startCrew(settings), round: time.Now(), turnover: store.Turnover - 1,
		busy: map[blocks.Cell]bool{}, failed: map[blocks.Cell]bool{}, leaving: map[blocks.Cell]bool{},
	}, nil
}

var errClosed = errors.New("the streamer is closed")

// Update takes in the chunks that are ready, frees those that are out of range,
// and hands out more work. It never waits. An error names a chunk that could not
// be loaded or stored; the streamer goes on, and tries that chunk again later.
func (s *Streamer) Update() error {
	if s.store == nil {
		return errClosed
	}
	if !s.store.Endless() {
		return errNotEndless
	}
	err := s.follow()
	for range len(s.crew.done) {
		err = cmp.Or(err, s.finish(<-s.crew.done))
	}
	if time.Since(s.round) >= s.settings.SaveEvery {
		s.round = time.Now()
		s.retry()
		s.listDue()
	}
	s.release()
	s.saveDue()
	for s.loads < maxLoads {
		at, ok := s.plan.next()
		if !ok {
			break
		}
		if !s.store.Holds(at) && !s.busy[at] && !s.failed[at] && blocks.InRange(at) {
			s.busy[at] = true
			s.loads++
			s.crew.loads <- job{at: at, kinds: s.store.Kinds()}
		}
	}
	return err
}

// Wait updates until every chunk in range is loaded, or one fails: for the start
// of a game, or after a teleport.
func (s *Streamer) Wait() error {
	if s.store != nil {
		s.retry()
	}
	for {
		if err := s.Update(); err != nil || len(s.busy) == 0 {
			return err
		}
		if err := s.finish(<-s.crew.done); err != nil {
			return err
		}
	}
}

// Flush stores every edited chunk and waits for that. If any cannot be stored,
// it still tries the rest, and returns the first error.
func (s *Streamer) Flush() error {
	if s.store == nil {
		return errClosed
	}
	var first error
	for s.retry(); ; {
		if len(s.due) == 0 {
			if s.listDue(); len(s.due) == 0 && s.saves == 0 {
				return first
			}
		}
		if s.saveDue(); len(s.busy) > 0 {
			j := <-s.crew.done
			if err := s.finish(j); j.saving {
				first = cmp.Or(first, err)
			}
		}
	}
}

// Close flushes and stops the workers. The loaded chunks stay in the grid. If
// the flush fails, the streamer stays open, so that Close can be tried again.
// Closing a closed streamer does nothing.
func (s *Streamer) Close() error {
	if s.store == nil {
		return nil
	}
	if err := s.Flush(); err != nil {
		return err
	}
	s.crew.stop()
	s.store.Streamed, s.store = false, nil
	return nil
}

// follow moves the plan to where the points are now.
func (s *Streamer) follow() (err error) {
	s.plan.begin()
	for _, point := range s.settings.Around() {
		if p := geom.FromArray(point); p.Within(geom.MaxCoordinate) {
			s.plan.add(s.store.CellAt(p).Chunk())
		} else {
			err = fmt.Errorf("the stream's point is %v: it must be within ±%g m", point, geom.MaxCoordinate)
		}
	}
	s.plan.end(func(at blocks.Cell) {
		if s.store.Holds(at) {
			s.leaving[at] = true
		}
	})
	if s.turnover == s.store.Turnover {
		return err
	}
	// As after a world's Restore, any chunk may have come or gone.
	s.turnover = s.store.Turnover
	s.plan.restart()
	for at := range s.store.Held() {
		if !s.plan.keeps(at) {
			s.leaving[at] = true
		}
	}
	return err
}

func (s *Streamer) finish(j job) error {
	delete(s.busy, j.at)
	if j.saving {
		s.saves--
	} else {
		s.loads--
	}
	switch {
	case j.err != nil:
	case !j.kinds.Within(&s.store.State) || !s.store.Endless(): // the grid has been overwritten with another
		s.plan.restart()
	case j.saving && s.store.Holds(j.at):
		s.store.SetSaved(j.at, j.chunk)
	case j.saving:
		s.plan.restart() // it was unloaded meanwhile, and could not be loaded again
	case !s.store.Holds(j.at) && s.plan.keeps(j.at):
		if j.err = s.store.Load(j.at, j.chunk); j.err == nil {
			s.turnover++
		}
	}
	if j.err != nil {
		s.failed[j.at] = true
	}
	return j.err
}

func (s *Streamer) retry() {
	if len(s.failed) > 0 {
		clear(s.failed)
		s.plan.restart()
	}
}

func (s *Streamer) listDue() {
	s.due = s.due[:0]
	if s.settings.Store == nil {
		return
	}
	for at := range s.store.AllEdited() {
		if !s.failed[at] {
			s.due = append(s.due, at)
		}
	}
}

func (s *Streamer) saveDue() {
	for len(s.due) > 0 && s.saves < maxSaves {
		s.save(s.due[len(s.due)-1])
		s.due = s.due[:len(s.due)-1]
	}
}

func (s *Streamer) save(at blocks.Cell) {
	if s.saves < maxSaves && !s.busy[at] && !s.failed[at] && s.store.Edited(at) {
		s.busy[at] = true
		s.saves++
		s.store.SetSaved(at, nil) // a write that fails may have got through
		s.crew.saves <- job{at: at, kinds: s.store.Kinds(), chunk: s.store.Chunk(at), saving: true}
	}
}

// release frees the chunks that are out of range, once the store has their edits.
func (s *Streamer) release() {
	for at := range s.leaving {
		switch {
		case s.plan.keeps(at), !s.store.Holds(at), s.settings.Store == nil && s.store.Edited(at):
			delete(s.leaving, at)
		case s.busy[at], s.failed[at]:
		case s.store.Edited(at):
			s.save(at)
		default:
			s.store.Unload(at)
			s.turnover++
			delete(s.leaving, at)
		}
	}
}
