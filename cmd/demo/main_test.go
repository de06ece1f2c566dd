package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/surefoot-go/surefoot/plugin/mesh/compressed"
	"github.com/surefoot-go/surefoot/scenes"
)

// demo runs a command line, and fails the test unless it ends with status.
func demo(t *testing.T, status int, line string) (out, log string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := run(strings.Fields(line), console{out: &stdout, log: &stderr}); got != status {
		t.Fatalf("demo %s: status %d, want %d: %s", line, got, status, &stderr)
	}
	return stdout.String(), stderr.String()
}

const fall = `{"tickRate": 50, "gravity": [0, -10, 0], "nodes": [{"name": "a", "controller": {"type": "box"}}, {"position": [9, 0, 0], "shape": {}}]}`

// inFolder changes to a folder that holds fall.json and bad.json.
func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"fall.json": fall, "bad.json": "{\n\"tickRate\": 0,\n\"node\": []}"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWrongUsage(t *testing.T) {
	for _, line := range []string{
		"walk", "run", "run minimal", "run minimal --seconds -1", "run minimal --seconds NaN", "run minimal --seconds 1 --threads 0",
		"run a b --seconds 1", "check", "info --bogus minimal", "shot minimal", "play --size big", "list all",
	} {
		if out, log := demo(t, exitUsage, line); out != "" || !strings.Contains(log, "demo") {
			t.Errorf("demo %s: %q, %q", line, out, log)
		}
	}
	if out, _ := demo(t, exitDone, "help bench"); !strings.Contains(out, "--cpuprofile FILE") {
		t.Errorf("the help is %q", out)
	}
}

func TestRunTraceAndBenchAgree(t *testing.T) {
	inFolder(t)
	quiet, _ := demo(t, exitDone, "run fall.json --seconds 1")
	traced, _ := demo(t, exitDone, "run --seconds 1.005 fall.json --trace t.jsonl --threads=2")
	trace, _ := os.ReadFile("t.jsonl")
	if quiet != traced || strings.Count(string(trace), "\n") != 50 || !strings.HasSuffix(string(trace), quiet) {
		t.Errorf("run gives %s, and with a trace %s", quiet, traced)
	}
	out, _ := demo(t, exitDone, "bench fall.json --seconds 1 --cpuprofile cpu.prof")
	var bench struct {
		Ticks, Characters int
		StepSeconds       float64
		Last              struct {
			Nodes map[string]struct{ Position [3]float32 }
		}
	}
	err := json.Unmarshal([]byte(out), &bench)
	timed := bench.StepSeconds > 0 || runtime.GOOS == "windows" // whose clock may stand still for 16 ms
	if err != nil || bench.Ticks != 50 || bench.Characters != 1 || !timed ||
		bench.Last.Nodes["a"].Position[1] != -5 || !strings.Contains(out, strings.TrimSpace(quiet)) {
		t.Errorf("bench gives %s", out)
	}
}

func TestRefusals(t *testing.T) {
	inFolder(t)
	out, log := demo(t, exitRefused, "check bad.json fall.json \x1b[2J.json")
	if out != "fall.json: ok\n" || !strings.HasPrefix(log, "bad.json:2:13: tickRate: ") || strings.Count(log, "\n") != 3 || strings.Contains(log, "\x1b") {
		t.Errorf("check gives %q and %q", out, log)
	}
	for _, line := range []string{"run fall.json --seconds 1 --trace ./fall.json", "run fall.json --seconds 1 --trace no/t", "new fall.json", "new x.json nowhere", "info ."} {
		demo(t, exitRefused, line)
	}
	if text, _ := os.ReadFile("fall.json"); string(text) != fall {
		t.Errorf("the scene now holds %s", text)
	}
}

func TestAModelInPlaceOfASceneShowsTheSceneToWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("Floor.OBJ", []byte("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, log := demo(t, exitRefused, "play Floor.OBJ")
	_, scene, _ := strings.Cut(log, "holds ")
	if err := os.WriteFile("floor.json", []byte(scene), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, _ := demo(t, exitDone, "info floor.json"); !strings.Contains(out, `"triangles":1,`) {
		t.Errorf("%s gives %s", log, out)
	}
}

func TestInfo(t *testing.T) {
	inFolder(t)
	const want = `{"nodes":2,"characters":1,"bodies":1,"zones":0,"voxels":0,"triangles":0,"bounds":[[8.5,-0.5,-0.5],[9.5,0.5,0.5]]}` + "\n"
	if out, _ := demo(t, exitDone, "info fall.json"); out != want {
		t.Errorf("got %s", out)
	}
}

func TestEveryEmbeddedSceneIsListedWrittenAndRun(t *testing.T) {
	t.Chdir(t.TempDir())
	list, _ := demo(t, exitDone, "list")
	if !strings.Contains(list, defaultScene) {
		t.Errorf("the list is %s", list)
	}
	for line := range strings.Lines(list) {
		name := strings.Fields(line)[0]
		demo(t, exitDone, "new my-"+name+".json "+name)
		byName, _ := demo(t, exitDone, "run "+name+" --seconds 0.1")
		byFile, _ := demo(t, exitDone, "run my-"+name+".json --seconds 0.1")
		if text, _ := os.ReadFile("my-" + name + ".json"); byName != byFile || !strings.Contains(string(text), `"$schema": "./`+schemaFile) {
			t.Errorf("the copy of %s differs, or names no schema", name)
		}
	}
	printed, _ := demo(t, exitDone, "schema")
	if written, _ := os.ReadFile(schemaFile); string(written) != printed || printed != string(scenes.Schema()) {
		t.Error("the schema that is written is not the one that is printed")
	}
}

func TestProgressShowsOnlyForLongLoadsOnATerminal(t *testing.T) {
	shown := func(terminal bool, load time.Duration) string {
		var log strings.Builder
		synctest.Test(t, func(*testing.T) {
			p := console{log: &log, terminal: terminal}.startProgress("big.json", progressDelay)
			p.setStage("building")
			time.Sleep(load)
			p.stop()
		})
		return log.String()
	}
	if got := shown(true, 1100*time.Millisecond); got != "\r\x1b[Kloading big.json: building (1 s)\r\x1b[K" {
		t.Errorf("a long load shows %q", got)
	}
	if got := shown(true, 900*time.Millisecond) + shown(false, time.Minute); got != "" {
		t.Errorf("a short or piped load shows %q", got)
	}
}

func TestALimitOfTheWorldIsOneMessage(t *testing.T) {
	t.Chdir(t.TempDir())
	const vast = `{"name": "slab%d", "scale": [1e6, 1, 1], "shape": {"size": [1e6, 1, 1]}, "copies": {"count": [50, 1, 1]}}`
	if err := os.WriteFile("s.json", fmt.Appendf(nil, `{"nodes": [`+vast+`,`+vast+`]}`, 1, 2), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"check s.json", "run s.json --seconds 1", "bench s.json --seconds 1", "shot s.json -o s.png", "play s.json"} {
		if out, log := demo(t, exitRefused, line); out != "" || !strings.HasPrefix(log, "s.json:1:") || !strings.Contains(log, "limit") || strings.Count(log, "\n") != 1 {
			t.Errorf("%s gives %q and %q", line, out, log)
		}
	}
}

func TestTheDemoReadsCompressedModelsAndAGameMayChooseTo(t *testing.T) {
	for _, name := range []string{"edgebreaker.glb", "meshopt.glb"} {
		model, err := filepath.Abs("../../plugin/mesh/compressed/testdata/" + name)
		path := filepath.Join(t.TempDir(), "s.json")
		if err = errors.Join(err, os.WriteFile(path, fmt.Appendf(nil, `{"nodes": [{"model": %q}]}`, model), 0o666)); err != nil {
			t.Fatal(err)
		}
		demo(t, exitDone, "check "+path)
		_, without := scenes.Load(path)
		if _, err := (scenes.Loader{Decoders: compressed.Decoders()}).Load(path); err != nil || !strings.Contains(fmt.Sprint(without), "compressed") {
			t.Errorf("%s gives %v, and with no decoders %v", name, err, without)
		}
	}
}
