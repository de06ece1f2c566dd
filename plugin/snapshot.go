package plugin

import (
	"errors"

	"github.com/surefoot-go/surefoot/internal/link"
)

// Snapshot holds a world's state in memory. The zero Snapshot is ready to be
// filled, and filling one again reuses its memory. Do not copy it.
type Snapshot struct{ state link.Snapshot }

// Snapshot keeps the world's state: bodies, contacts, joints, characters with
// their held input and settings, zones, voxels, and which components there
// are. It changes nothing, and its cost does not grow with the voxels or the
// static bodies. Cameras and hooks are not part of it.
func (w *World) Snapshot(into *Snapshot) error {
	if err := w.stage().Check(); err != nil {
		return err
	}
	if into == nil {
		return errors.New("the snapshot is nil: pass a pointer to a Snapshot")
	}
	w.stage().Save(&into.state)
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
	if from == nil || from.state.Sim.World != w.stage().Sim {
		return errors.New("the snapshot is empty, or was taken of another world")
	}
	return w.stage().Load(&from.state)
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
