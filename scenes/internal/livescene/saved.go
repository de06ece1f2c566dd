package livescene

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// builtMemory is the most bytes that the player's building in a saved game may take.
const builtMemory = 1 << 30

// savedScene is what a scene keeps in a saved game, as the world's own data.
// The order of its list is the format: see package fields before you change it.
type savedScene struct {
	digest uint32
	ticks  uint64
	moment
	blocks [][]byte // that the document lacks
	built  []byte   // the player's fills, as a delta
	tuned  []int
	// snapshots are those that the script will still restore.
	snapshots []savedSnapshot
	data      []byte // the game's own
	// aboard is left out for a scene whose nodes have no voxels.
	aboard *savedAboard
}

// savedSnapshot has a saved world of its own.
type savedSnapshot struct {
	name string
	moment
	world []byte
}

func (s *savedScene) fields(v *fields.Visitor, entities int) {
	fields.Whole(v, &s.ticks, 1<<62)
	s.moment.fields(v, entities)
	fields.List(v, &s.blocks, math.MaxUint16, func(text *[]byte, v *fields.Visitor) { v.Data(text) })
	v.Data(&s.built)
	indexFields(v, &s.tuned, entities)
	fields.List(v, &s.snapshots, math.MaxUint16, func(kept *savedSnapshot, v *fields.Visitor) {
		v.Text(&kept.name, math.MaxInt)
		kept.moment.fields(v, entities)
		v.Data(&kept.world)
	})
	v.Data(&s.data)
	if s.aboard != nil {
		s.aboard.fields(v)
	}
}

// digest tells one scene from another by its nodes' names and places, so that a saved game outlasts other edits.
func (s *Scene) digest() (sum uint32) {
	var line []byte
	for _, e := range s.entities {
		line = append(line[:0], e.Doc.Name...)
		for _, x := range e.Doc.Position {
			line = binary.AppendVarint(line, int64(math.Round(x*1000)))
		}
		sum = crc32.Update(sum, crc32.IEEETable, line)
	}
	return sum
}

// wanted returns the names of the snapshots that some cues restore before they take them again.
func wanted(cues []cue) map[string]bool {
	names := map[string]bool{}
	for _, c := range slices.Backward(cues) {
		if c.entry.Snapshot != nil {
			delete(names, *c.entry.Snapshot)
		}
		if c.entry.Restore != nil {
			names[*c.entry.Restore] = true
		}
	}
	return names
}

func (s *Scene) documentVoxels() *blocks.State { return new(blocks.Of(s.doc.Grid()).Save()) }

// Save appends a saved game to dst: the world, the script's clock and snapshots, the camera, the building, and the game's own data.
func (s *Scene) Save(dst, data []byte) (_ []byte, err error) {
	if s.closed {
		return dst, errClosed
	}
	saved := savedScene{digest: s.digest(), ticks: s.ticks, moment: s.moment(), tuned: s.indices(s.tuned), data: data}
	saved.aboard = s.saveAboard()
	saved.built = blocks.Of(s.built).AppendDelta(nil, s.documentVoxels())
	for id := s.doc.Grid().BlockCount(); id < s.grid.BlockCount(); id++ {
		saved.blocks = append(saved.blocks, scenedoc.EncodeBlock(s.grid.Block(voxel.BlockID(id))))
	}
	if saved.snapshots, err = s.saveSnapshots(); err != nil {
		return dst, err
	}
	v, played := fields.Writer(nil), len(s.doc.Script)-len(s.cues)
	_ = v.Header() // only reading fails
	fields.Whole(&v, &saved.digest, math.MaxUint32)
	// Apply plays the entries of the coming tick early.
	v.Bool(new(played > 0 && s.doc.TickOf(s.doc.Script[played-1].At) >= s.ticks))
	saved.fields(&v, len(s.entities))
	return s.world.Save(dst, v.Bytes())
}

// saveSnapshots visits each that is still wanted, and comes back.
func (s *Scene) saveSnapshots() (saved []savedSnapshot, err error) {
	var now *snapshot
	for _, name := range slices.Sorted(maps.Keys(wanted(s.cues))) {
		kept := s.snapshots[name]
		if kept == nil {
			continue
		}
		if now == nil {
			now = new(snapshot)
			if err := s.keep(now); err != nil {
				return nil, err
			}
			defer func() { err = cmp.Or(err, s.goBack(now)) }()
		}
		if err := s.goBack(kept); err != nil {
			return nil, err
		}
		world, err := s.world.Save(nil, nil)
		if err != nil {
			return nil, err
		}
		saved = append(saved, savedSnapshot{name, s.moment(), world})
	}
	return saved, nil
}

// Load goes on from what Save wrote of this scene, and returns the game's own data. If it fails, the scene plays on as it was.
func (s *Scene) Load(game []byte) (data []byte, err error) {
	if s.closed {
		return nil, errClosed
	}
	saved, cues, err := s.readSaved(game)
	if err != nil {
		return nil, err
	}
	built, err := s.readBuilding(saved)
	var builtOn map[string]*voxel.Grid
	if err == nil && saved.aboard != nil {
		builtOn, err = s.readAboard(saved.aboard)
	}
	if err != nil {
		return nil, fmt.Errorf("loading a saved game: %w", err)
	}
	var before snapshot
	if err := s.keep(&before); err != nil {
		return nil, err
	}
	snapshots, err := s.loadSnapshots(saved, wanted(cues))
	if err == nil {
		err = s.enter(&saved.moment, game)
	}
	if err != nil {
		return nil, errors.Join(err, s.goBack(&before))
	}
	s.script = script{ticks: saved.ticks, cues: cues, snapshots: snapshots, removed: s.removed, onCast: s.onCast}
	s.journal = journal{recording: recording{on: s.recording.on, loaded: true}, built: built, builtOn: builtOn, tuned: s.entitiesAt(saved.tuned)}
	s.tuned = slices.DeleteFunc(s.tuned, func(e *Entity) bool { return e.character == nil })
	return saved.data, nil
}

// readSaved also returns the cues that are still to come.
func (s *Scene) readSaved(game []byte) (*savedScene, []cue, error) {
	own, err := plugin.SavedData(game)
	if err != nil {
		return nil, nil, err
	}
	v, saved, begun := fields.Reader(own), new(savedScene), false
	err = v.Header()
	if fields.Whole(&v, &saved.digest, math.MaxUint32); err != nil || saved.digest != s.digest() {
		return nil, nil, errors.New("loading a saved game: it is of another scene, or nodes have been added, removed, renamed or moved since")
	}
	v.Bool(&begun)
	if s.hasNodeGrids() {
		saved.aboard = new(savedAboard)
	}
	if saved.fields(&v, len(s.entities)); v.End() != nil {
		return nil, nil, fmt.Errorf("loading a saved game: %w", v.Err())
	}
	cues := slices.DeleteFunc(s.allCues(), func(c cue) bool { return c.tick < saved.ticks || begun && c.tick == saved.ticks })
	return saved, cues, nil
}

// readBuilding returns the document's grid with the player's fills. The scene's own grid learns the blocks that it lacks.
func (s *Scene) readBuilding(saved *savedScene) (*voxel.Grid, error) {
	built := s.grid.Clone()
	for _, text := range saved.blocks {
		b, err := scenedoc.DecodeBlock(text)
		if err != nil {
			return nil, err
		}
		if _, known := built.Lookup(b.Name); !known && b.Name != "" {
			if _, err := built.Define(b); err != nil {
				return nil, err
			}
		}
	}
	store := blocks.Of(built)
	delta, err := store.ReadDelta(saved.built, s.documentVoxels(), builtMemory)
	if err != nil {
		return nil, err
	}
	store.ApplyDelta(delta)
	for id := s.grid.BlockCount(); id < built.BlockCount() && err == nil; id++ {
		_, err = s.grid.Define(built.Block(voxel.BlockID(id)))
	}
	return built, err
}

func (s *Scene) loadSnapshots(saved *savedScene, names map[string]bool) (map[string]*snapshot, error) {
	snapshots := map[string]*snapshot{}
	for i := range saved.snapshots {
		if from := &saved.snapshots[i]; names[from.name] && snapshots[from.name] == nil {
			snapshots[from.name] = new(snapshot)
			if err := s.enter(&from.moment, from.world); err != nil {
				return nil, err
			}
			if err := s.keep(snapshots[from.name]); err != nil {
				return nil, err
			}
		}
	}
	return snapshots, nil
}

func isBox(c controllers.Character) bool {
	_, box := c.(*controllers.Box)
	return box
}
