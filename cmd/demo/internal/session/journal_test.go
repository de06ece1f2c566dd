package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// inOwnFolders gives a test a working folder with yard.json, and a cache, of its own.
func inOwnFolders(t *testing.T) Source {
	t.Chdir(t.TempDir())
	cache := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, cache)
	}
	must(t, os.WriteFile("yard.json", []byte(yard), 0o644))
	return Source{Name: "yard.json", Path: "yard.json"}
}

func play(t *testing.T, source Source) *Session {
	t.Helper()
	s, err := Open(source, Options{Journal: true}, func(string) {})
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

func wantFiles(t *testing.T, want string) {
	t.Helper()
	if names, _ := filepath.Glob("*"); strings.Join(names, " ") != want {
		t.Errorf("the folder holds %q, want %s", names, want)
	}
}

func TestUnsavedChangesComeBackOnTopOfAnEditedFile(t *testing.T) {
	source := inOwnFolders(t)
	dug, reverted, odd := Spot{Cell: voxel.Cell{X: 9, Y: -1}}, Spot{Cell: voxel.Cell{X: 9, Y: -1, Z: 1}}, Spot{Cell: voxel.Cell{X: 9, Z: 9}}
	s := play(t, source)
	stone := s.At(dug)
	must(t, s.Put(spot, brick))
	must(t, s.Put(dug, Piece{}))
	must(t, s.Put(reverted, Piece{}))
	must(t, s.Put(reverted, stone))
	must(t, s.Put(odd, Piece{Block: voxel.Block{Name: "caf\xe9\n<"}}))
	jumpHigher(t, s)
	must(t, s.Swap())
	if play(t, source).Recoverable() {
		t.Error("a second window is offered the work of one that is open")
	}
	s.Reload()
	s.Close()
	editOutside(t, s, `"mass": 70`, `"mass": 55`)
	editOutside(t, s, `[20, -1, 20]}`, `[20, -1, 20]}, {"block": "air", "from": [9, -1, 1]}`)

	for range 2 { // also if the run that brought them back ends in the same way
		s = play(t, source)
		if !s.Recoverable() || !s.At(spot).Air() {
			t.Fatal("nothing is offered, or it is applied unasked")
		}
		must(t, s.Recover())
		wantBrick(t, s)
		got := controllerOf(s.Player())
		if !s.At(dug).Air() || !s.At(reverted).Air() || s.At(odd).Block.Name != "caf\xe9\n<" || !got.box || got.settings.JumpHeight != 2.5 || got.settings.Mass != 55 {
			t.Errorf("cells %v, %v, %v and controller %+v", s.At(dug), s.At(reverted), s.At(odd), got)
		}
		s.Close()
	}
	s = play(t, source)
	must(t, s.Recover())
	_, err := s.Save()
	must(t, err)
	wantFiles(t, "yard.json")
	wantBrick(t, openFile(t, "yard.json"))
}

func TestEarlierChangesStayUntilTheyAreAnsweredFor(t *testing.T) {
	source := inOwnFolders(t)
	s := play(t, source)
	must(t, s.Put(spot, brick))
	s.Close()
	s = play(t, source)
	s.Postpone()
	must(t, s.Put(Spot{Cell: voxel.Cell{X: 9}}, brick))
	s.Close()
	wantFiles(t, "yard.json yard.json-2.unsaved yard.json.unsaved")
	s = play(t, source)
	must(t, s.Recover())
	if wantBrick(t, s); s.At(Spot{Cell: voxel.Cell{X: 9}}).Air() {
		t.Error("the second run's block is lost")
	}
	s.Close()
	play(t, source).DiscardEarlier()
	wantFiles(t, "yard.json")
}

func TestADamagedJournalGivesWhatItCanAndStays(t *testing.T) {
	for tail, damaged := range map[string]bool{`{"cell":[1,`: false, "\x00\x00\n": true, `{"cell":[1,1,1],"block":{}}` + "\n": true, `{"cell":[1,1,1],"facing":9}` + "\n": true} {
		source := inOwnFolders(t)
		s := play(t, source)
		must(t, s.Put(spot, brick))
		s.Close()
		must(t, os.WriteFile("yard.json.unsaved", []byte(read(t, "yard.json.unsaved")+tail), 0o600))
		s = play(t, source)
		err := s.Recover()
		wantBrick(t, s)
		if _, gone := os.Stat("yard.json.unsaved"); (err != nil) != damaged || (gone == nil) != damaged {
			t.Errorf("%q: %v; the file: %v", tail, err, gone)
		}
	}
}

func TestADeletedJournalIsWrittenAgainAndAnotherFileIsLeftAlone(t *testing.T) {
	source := inOwnFolders(t)
	must(t, os.WriteFile("yard.json.unsaved", []byte("someone else's\n"), 0o644))
	s := play(t, source)
	must(t, s.Put(spot, brick))
	must(t, os.Remove("yard.json-2.unsaved"))
	jumpHigher(t, s)
	s.Close()
	s = play(t, source)
	must(t, s.Recover())
	if wantBrick(t, s); read(t, "yard.json.unsaved") != "someone else's\n" {
		t.Error("the other file has changed")
	}
}

func TestAnEmbeddedScenesChangesAreOfferedInAnyFolder(t *testing.T) {
	inOwnFolders(t)
	source := Source{Name: "yard", Data: []byte(yard)}
	s := play(t, source)
	must(t, s.Put(spot, brick))
	s.Close()
	wantFiles(t, "yard.json")
	t.Chdir(t.TempDir())
	s = play(t, source)
	must(t, s.Recover())
	wantBrick(t, s)
}

func TestWhatIsMadeFromASceneIsPrivate(t *testing.T) {
	s := play(t, inOwnFolders(t))
	must(t, s.Put(spot, brick))
	rescued, err := s.SaveCopy()
	must(t, err)
	recording, _, err := s.SaveRecording()
	must(t, err)
	for _, path := range []string{rescued, recording, "yard.json.unsaved"} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}
