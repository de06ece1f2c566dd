package scenedoc

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"

	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// schemaCheck returns a function that holds a text to the part of the schema at pointer.
func schemaCheck(t *testing.T, pointer string) func(text []byte) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("scene.json", document) != nil {
		t.Fatal(err)
	}
	compiled := compiler.MustCompile("scene.json" + pointer)
	return func(text []byte) error {
		plain, err := hujson.Standardize(text)
		if err != nil {
			return err
		}
		value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(plain))
		return compiled.Validate(value)
	}
}

func TestSchemaAcceptsOurScenes(t *testing.T) {
	check := schemaCheck(t, "")
	paths, _ := filepath.Glob("../../embedded/*.json")
	for _, path := range append(paths, fixtures+"/everything.json") {
		text, err := os.ReadFile(path)
		if err == nil {
			err = check(text)
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// TestSchemaAgreesWithTheReader tries values of every type, and at every bound, on every key.
func TestSchemaAgreesWithTheReader(t *testing.T) {
	f := theFormat()
	for typ, o := range f {
		for _, k := range o.keys {
			pointer, wrap := "#/definitions/"+o.name+"/properties/"+k.name, "%s"
			switch {
			case typ == reflect.TypeFor[Document]():
				pointer = "#/properties/" + k.name
			case typ == nodeType: // what its parts require is written in the node
				pointer, wrap = "#/definitions/node", `{"`+k.name+`": %s}`
			case o.short != nil:
				pointer = "#/definitions/" + o.name + "/anyOf/1/properties/" + k.name
			}
			check := schemaCheck(t, pointer)
			for _, text := range samplesFor(k) {
				root, _, _ := jsontree.Parse([]byte(text))
				r, into := &reader{format: f, root: root}, reflect.New(k.typ).Elem()
				k.reset(into)
				r.decode(root, k, into)
				if err := check(fmt.Appendf(nil, wrap, text)); (err == nil) != (r.faultCount == 0) {
					t.Errorf("%s.%s = %s: the reader finds %v, the schema %v", o.name, k.name, text, r.found, err)
				}
			}
		}
	}
}

func samplesFor(k *key) []string {
	samples := []string{"true", "0.5", `"word"`, `"#12ab9F"`, "[]", "[1, 1]", "{}", `{"noSuchKey": 1}`}
	for _, x := range []float64{k.low, k.high, k.low - 1, k.high + 1} {
		samples = append(samples, fmt.Sprint(x), fmt.Sprintf("[%v, %[1]v, %[1]v]", x), fmt.Sprintf("[[%v, %[1]v, %[1]v]]", x))
	}
	for _, word := range k.words {
		samples = append(samples, encode(word))
	}
	return samples
}

func TestFixturesUseEveryKey(t *testing.T) {
	var all string
	paths, _ := filepath.Glob(fixtures + "/*.json")
	for _, path := range paths {
		all += string(fixture(t, filepath.Base(path)))
	}
	for _, o := range theFormat() {
		for _, k := range o.keys {
			if !strings.Contains(all, `"`+k.name+`":`) {
				t.Errorf("no fixture has %s.%s", o.name, k.name)
			}
		}
	}
}

func TestManualNamesEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/scene-format.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range theFormat() {
		for _, k := range o.keys {
			if !bytes.Contains(manual, []byte("`"+k.name+"`")) || k.doc == "" {
				t.Errorf("%s.%s is not described", o.name, k.name)
			}
			for _, word := range k.words {
				if !bytes.Contains(manual, []byte("`"+word+"`")) && !bytes.Contains(manual, []byte(encode(word))) {
					t.Errorf("%q, of %s.%s, is not named", word, o.name, k.name)
				}
			}
		}
	}
}
