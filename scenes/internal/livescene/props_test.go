package livescene

import (
	"math"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

const ground = `{"position": [0, -0.5, 0], "shape": {"size": [40, 1, 40]}}`

func TestACarriedCrateWorksAPlateAndItsDoor(t *testing.T) {
	s := build(t, `{"nodes": [`+ground+`,
		{"name": "plate", "position": [4, 0, 0], "shape": {"size": [2, 0.2, 2]}, "zone": {"bodies": true}},
		{"name": "door", "position": [9, 1.01, 0], "shape": {"size": [0.2, 2, 2]}, "body": {"type": "dynamic", "mass": 50},
		 "joint": {"type": "slider", "maxDistance": 2, "motor": {"speed": 2, "force": 2000, "while": "plate"}}},
		{"name": "crate", "position": [0, 0.5, 0], "shape": {}, "body": {"type": "dynamic"}}],
		"script": [
			{"at": 0, "node": "crate", "bodyType": "kinematic", "moveTo": {"position": [4, 1, 0], "rotation": [0, 90, 0], "seconds": 1}},
			{"at": 1.5, "node": "crate", "bodyType": "dynamic"},
			{"at": 4, "node": "crate", "layer": {"name": "ghosts", "ignores": ["default"]}}]}`)
	at := func(name string) vec { place, _ := s.Entity(name).Body.State(); return place }
	trace(t, s, 80)
	near(t, "the carried crate", at("crate"), vec{4, 1, 0}, 1e-9)
	near(t, "the shut door", at("door"), vec{9, 1.01, 0}, 0.003)
	trace(t, s, 150)
	near(t, "the open door", at("door"), vec{9, 3.01, 0}, 0.003)
	trace(t, s, 120)
	near(t, "the door, shut again", at("door"), vec{9, 1.01, 0}, 0.003)
}

func TestAScriptDrivesAMotorAndSweeps(t *testing.T) {
	s := build(t, `{"nodes": [
		{"name": "post", "body": {"type": "kinematic"}},
		{"name": "vane", "shape": {"size": [4, 1, 0.2]}, "body": {"type": "dynamic"}, "joint": {"type": "hinge", "to": "post", "maxAngle": 90}}],
		"script": [{"at": 0, "node": "vane", "motor": {"speed": 180, "force": 100}},
			{"at": 1, "sweep": {"shape": {"type": "sphere"}, "from": [5, 0, 1], "to": [-5, 0, 1]}}]}`)
	events := trace(t, s, 61)[60].Events
	if len(events) != 1 || events[0]["node"] != "vane" || math.Abs(events[0]["distance"].(float64)-4.4) > 0.005 {
		t.Errorf("the events are %v", events)
	}
}

func TestMistakesWithPropsAreNamed(t *testing.T) {
	const crate = `{"name": "c", "shape": {}, "body": {"type": "dynamic"}`
	for text, want := range map[string]string{
		`"nodes": [` + crate + `, "joint": {"type": "slider", "motor": {"force": 1, "while": "c"}}}]`:      `"c" has no "zone"`,
		`"nodes": [` + crate + `, "joint": {"type": "slider", "motor": {"force": 1, "while": "x"}}}]`:      `no node named "x"`,
		`"nodes": [` + crate + `, "joint": {"type": "slider", "minDistance": 1}}]`:                         "under maxDistance",
		`"nodes": [` + crate + `}], "script": [{"at": 0, "node": "c", "motor": {"force": 1}}]`:             "no hinge or slider",
		`"nodes": [` + crate + `}], "script": [{"at": 0, "node": "c", "moveTo": {"position": [1, 2, 3]}}]`: "a kinematic body",
		`"script": [{"at": 0, "sweep": {"shape": {"type": "mesh"}, "from": [0, 0, 0], "to": [1, 0, 0]}}]`:  "convex",
		`"voxels": {"blocks": {"sea": {"zone": {"type": "water", "bodies": true}}}}`:                       "only a node's zone",
	} {
		if _, err := scenedoc.Parse(scenedoc.Source{Name: "s.json", Text: []byte("{" + text + "}")}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
