package livescene

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// inventor makes up values that the schema allows, leaning toward its bounds.
// Changing bytes at random seldom gets a scene past the reader; this mostly does.
type inventor struct {
	*rand.Rand
	definitions map[string]any
}

func (in inventor) value(schema map[string]any) any {
	part := func(v any) map[string]any { return v.(map[string]any) }
	if ref, ok := schema["$ref"].(string); ok {
		return in.value(part(in.definitions[ref[strings.LastIndexByte(ref, '/')+1:]]))
	}
	if forms, ok := schema["anyOf"].([]any); ok {
		return in.value(part(forms[0]))
	}
	if words, ok := schema["enum"].([]any); ok {
		return words[in.IntN(len(words))]
	}
	kind := schema["type"]
	if kinds, ok := kind.([]any); ok {
		kind = kinds[0]
	}
	switch kind {
	case "boolean":
		return in.IntN(2) == 0
	case "string":
		return []string{"hero", "crate", "deck", "stone"}[in.IntN(4)]
	case "array":
		length, fixed := schema["minItems"].(float64)
		if !fixed {
			length = float64(in.IntN(6))
		}
		items := make([]any, int(length))
		for i := range items {
			items[i] = in.value(part(schema["items"]))
		}
		return items
	case "object":
		object := map[string]any{}
		properties, _ := schema["properties"].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(properties)) {
			if in.IntN(len(properties)) < 3 && key != "children" {
				object[key] = in.value(part(properties[key]))
			}
		}
		return object
	}
	return in.number(schema, kind == "integer")
}

func (in inventor) number(schema map[string]any, whole bool) float64 {
	low, inclusive := schema["minimum"].(float64)
	if !inclusive {
		low = 1e-9
	}
	high := schema["maximum"].(float64)
	if whole {
		return max(low, min(high, float64(in.IntN(12)-4)))
	}
	return max(low, min(high, []float64{low, high, 0, 1, 1e-300, in.NormFloat64(), in.Float64(), 5 * in.Float64(), 30 * in.Float64()}[in.IntN(9)]))
}

// scene changes a few keys of a small sound scene, and keeps those that the reader accepts.
func (in inventor) scene(t *testing.T) (doc *scenedoc.Document) {
	var scene struct {
		Voxels        any              `json:"voxels"`
		Camera        any              `json:"camera"`
		Nodes, Script []map[string]any `json:",omitempty"`
	}
	must(t, json.Unmarshal([]byte(`{"camera": {}, "voxels": {"blocks": {"stone": {}}, "fills": [{"block": "stone", "from": [-5, -1, -5], "to": [5, -1, 5]}]},
		"nodes": [{"name": "hero", "controller": {"type": "capsule"}}, {"position": [1, 0, 0], "controller": {"type": "box"}}, {"position": [0, 0, 2], "shape": {}},
			{"name": "crate", "position": [2, 1, 0], "shape": {}, "body": {"type": "dynamic"}}, {"name": "deck", "position": [-1, 0, 0], "shape": {}, "body": {"type": "kinematic"}}],
		"script": [{"at": 0}, {"at": 0.02, "node": "crate"}, {"at": 0.04, "node": "deck"}, {"at": 0.06}]}`), &scene))
	for range 30 {
		object, kind := scene.Nodes[in.IntN(len(scene.Nodes))], "node"
		if in.IntN(2) == 0 {
			object, kind = scene.Script[in.IntN(len(scene.Script))], "entry"
		}
		properties := in.definitions[kind].(map[string]any)["properties"].(map[string]any)
		key := slices.Sorted(maps.Keys(properties))[in.IntN(len(properties))]
		old := object[key]
		object[key] = in.value(properties[key].(map[string]any))
		text, _ := json.Marshal(scene)
		if next, err := scenedoc.Parse(scenedoc.Source{Name: "s.json", Text: text}); err == nil && next.Summary().Nodes < 40 && key != "at" {
			doc = next
		} else {
			object[key] = old
		}
	}
	return doc
}

// FuzzBuild wants each scene that the reader accepts to run with a sound trace,
// or to be refused with a place in its file.
func FuzzBuild(f *testing.F) {
	var schema struct{ Definitions map[string]any }
	must(f, json.Unmarshal(scenedoc.Schema(), &schema))
	for seed := range uint64(30) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		doc := inventor{rand.New(rand.NewPCG(seed, 0)), schema.Definitions}.scene(t)
		if doc == nil {
			t.Skip("no change was accepted")
		}
		t.Logf("the scene is %s", doc.Text())
		s, err := Build(doc, Options{})
		if err == nil {
			defer s.Close()
			for tracer := NewTracer(s); err == nil && s.Ticks() < 12; {
				if err = s.Step(); !json.Valid(tracer.AppendLine(nil)) {
					t.Fatalf("the trace is %s", tracer.AppendLine(nil))
				}
			}
		}
		if _, placed := errors.AsType[scenedoc.Mistakes](err); err != nil && !placed {
			t.Fatal(err)
		}
	})
}
