package session

import (
	"os"
	"strings"
	"testing"

	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

func TestAQuickLoadGoesBackAndLosesNothing(t *testing.T) {
	s, later := openText(t, yard), Spot{Cell: voxel.Cell{X: 9, Z: -8}}
	if _, err := s.QuickLoad(); err == nil {
		t.Error("there is a quick save before any was made")
	}
	must(t, s.Put(spot, brick))
	must(t, s.Drive(controllers.Input{Move: math32.Vector3{X: 1}}))
	_, err := s.QuickSave()
	must(t, err)
	hash := s.live.World().Hash()
	must(t, s.Drive(controllers.Input{}))
	must(t, s.live.Step())
	if keptIn, err := s.QuickLoad(); err != nil || keptIn != "" || s.live.World().Hash() != hash {
		t.Fatalf("the error is %v and the copy %q, or the world differs", err, keptIn)
	}
	if must(t, s.Drive(controllers.Input{})); s.Player().Input().Move.X != 0 {
		t.Error("the player walks on with no key held")
	}

	must(t, s.Put(later, brick))
	must(t, s.Put(spot, Piece{}))
	keptIn, err := s.QuickLoad()
	if must(t, err); !s.At(spot).is(brick) || !s.At(later).Air() || len(s.unsaved) != 1 {
		t.Errorf("the building is not that of the quick save: %v is unsaved", s.unsaved)
	}
	if !openFile(t, keptIn).At(later).is(brick) {
		t.Error("the copy lacks what was built after the quick save")
	}

	next := openFile(t, s.source.Path)
	_, err = next.QuickLoad()
	must(t, err)
	_, err = next.Save()
	if must(t, err); !openFile(t, s.source.Path).At(spot).is(brick) {
		t.Error("the building of a quick save cannot be saved in the next run")
	}
}

func TestADamagedQuickSaveIsNamed(t *testing.T) {
	s := openText(t, yard)
	path, err := s.QuickSave()
	must(t, err)
	must(t, os.Truncate(path, 40))
	if _, err := s.QuickLoad(); err == nil || !strings.Contains(err.Error(), "yard-quick.save") {
		t.Errorf("the error is %v", err)
	}
}
