package plugin

import (
	"errors"

	"github.com/surefoot-go/surefoot/internal/link"
)

// Snapshot holds a world's state in memory. The zero Snapshot is ready to be
// filled, and filling one again reuses its memory. A copy shares that memory:
// it restores until the original is filled again, and after that is refused.
type Snapshot struct {
	memory *snapshotMemory
	fill   uint64
}

type snapshotMemory struct {
	link.Snapshot
	// owner is the one Snapshot that may fill it again, and fill counts how often that has.
	owner *Snapshot
	fill  uint64
}

// Snapshot keeps the world's state: bodies, contacts, joints, characters with
// their held input and settings, zones, voxels, and which components there
// are. It changes nothing, and its cost does not grow with the voxels, the
// static bodies or those asleep. Cameras and hooks are not part of it.
func (w *World) Snapshot(into *Snapshot) error {
	if err := w.stage().Check(); err != nil {
		return err
	}
	if into == nil {
		return errors.New("the snapshot is nil: pass a pointer to a Snapshot")
	}
	if into.memory == nil || into.memory.owner != into || into.memory.fill != into.fill {
		into.memory = &snapshotMemory{owner: into}
	}
	into.memory.fill++
	into.fill = into.memory.fill
	w.stage().Save(&into.memory.Snapshot)
	return nil
}

// Restore goes back to a snapshot of this world, as often as you like. The
// same input then gives the same bits. Components removed since come back,
// with their nodes; those attached since are disposed of, and their nodes
// leave the scene unless another component needs them. A node that was out of
// the scene then leaves it again, ready to be added once more. What g3n has freed of
// a disposed mesh does not come back.
func (w *World) Restore(from *Snapshot) error {
	if err := w.stage().Check(); err != nil {
		return err
	}
	if from == nil || from.memory == nil || from.memory.Sim.World != w.stage().Sim {
		return errors.New("the snapshot is empty, or was taken of another world")
	}
	if from.fill != from.memory.fill {
		return errors.New("the snapshot is a copy of one that has been filled again since: fill a new Snapshot each time, or each in its own place")
	}
	return w.stage().Load(&from.memory.Snapshot)
}

// Hash digests the state, so that two machines can tell whether they agree.
// Only the hashes of one release can be compared. A closed world gives zero.
func (w *World) Hash() uint64 {
	if w.stage().Check() != nil {
		return 0
	}
	w.stage().Sync()
	return w.stage().Sim.Digest()
}
