package scenedoc

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// Changes are what play adds to a scene file.
type Changes struct {
	// Blocks are added, but for those whose names the file has.
	Blocks []Block
	// Fills and Script come after the file's own.
	Fills       []Fill
	Script      []Entry
	Controllers []Tuning
}

// Tuning changes the keys that Controller gives in the character named Node, or
// in the document's player if that is "".
type Tuning struct {
	Node       string
	Controller Controller
}

// Edit returns a scene file with changes written into it. Its comments, order,
// indentation and line ends stay. The files that it names are not read.
func Edit(file []byte, changes Changes) ([]byte, error) {
	text, err := files.Text(file)
	if err != nil {
		return nil, err
	}
	e := &editor{text: text}
	script := slices.Clone(changes.Script)
	for _, tuning := range changes.Controllers {
		if err := e.tune(tuning, &script); err != nil {
			return nil, err
		}
	}
	d, err := e.document()
	if err != nil {
		return nil, err
	}
	var blocks []string
	for _, b := range changes.Blocks {
		if !slices.ContainsFunc(d.Voxels.Blocks, func(known Block) bool { return known.Name == b.Name }) {
			blocks = append(blocks, encode(b.Name)+": "+encode(b))
		}
	}
	e.append(blocks, "{}", "voxels", "blocks")
	e.append(encodeEach(changes.Fills), "[]", "voxels", "fills")
	e.append(encodeEach(script), "[]", "script")
	if _, err := e.document(); err != nil {
		return nil, fmt.Errorf("the changes do not fit the scene: %w", err)
	}
	return restore(file, text, e.text), nil
}

// restore returns the file that holds edited, which was made from the text of
// file. It keeps a UTF-8 byte-order mark, and a UTF-16 file that has changed becomes UTF-8.
func restore(file, text, edited []byte) []byte {
	if bytes.Equal(text, edited) {
		return file
	}
	if mark, same := bytes.CutSuffix(file, text); same {
		return slices.Concat(mark, edited)
	}
	return edited
}

func encodeEach[T any](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = encode(value)
	}
	return texts
}

// editor changes a text step by step. A step never changes the IDs of the values
// that start before it, so an object's ID serves for all the steps within it.
type editor struct{ text []byte }

func (e *editor) document() (*Document, error) {
	return read(Source{Name: "the scene", Text: e.text}, func(*reader, *Document) {})
}

func (e *editor) value(id uint32) jsontree.Value {
	root, _, _ := jsontree.Parse(e.text)
	return root.At(id)
}

// member returns the ID of an object's member, which it sets to empty if it is
// missing or null.
func (e *editor) member(object uint32, name, empty string, ownLine bool) uint32 {
	value, found := e.value(object).Find(name)
	if found && value.Kind() != jsontree.Null {
		return value.ID()
	}
	e.set(object, name, empty, ownLine)
	value, _ = e.value(object).Find(name)
	return value.ID()
}

func (e *editor) set(object uint32, name, raw string, ownLine bool) {
	parent := e.value(object)
	if value, found := parent.Find(name); found {
		e.text = value.Replace(raw)
	} else {
		e.text = parent.Append([]string{encode(name) + ": " + raw}, ownLine)
	}
}

// append adds items to the list or table at a path from the root.
func (e *editor) append(items []string, empty string, path ...string) {
	if len(items) == 0 {
		return
	}
	var id uint32
	for _, name := range path[:len(path)-1] {
		id = e.member(id, name, "{}", true)
	}
	id = e.member(id, path[len(path)-1], empty, true)
	e.text = e.value(id).Append(items, true)
}

// tune writes settings into their node. Where the node's text stands for other
// nodes too, they go to the start of the script instead.
func (e *editor) tune(t Tuning, script *[]Entry) error {
	d, err := e.document()
	if err != nil {
		return err
	}
	n := d.Player()
	if t.Node != "" {
		n = d.Node(t.Node)
	}
	if n == nil || n.Controller == nil {
		return fmt.Errorf("the scene has no character %q to write its settings to", t.Node)
	}
	change, differs := t.Controller.Over(*n.Controller).Since(*n.Controller)
	if !differs {
		return nil
	}
	if n.shared {
		*script = slices.Insert(*script, 0, Entry{Node: t.Node, Controller: &change})
		return nil
	}
	f, value := theFormat(), reflect.ValueOf(change)
	controller := e.member(n.id, "controller", "{}", false)
	for _, k := range f.keysToWrite(value) {
		e.set(controller, k.name, string(f.appendValue(nil, value.FieldByIndex(k.index))), false)
	}
	return nil
}

// WithSchema returns a scene file that names its JSON Schema as its first key.
func WithSchema(file []byte, schemaPath string) ([]byte, error) {
	text, err := files.Text(file)
	if err != nil {
		return nil, err
	}
	e := &editor{text: text}
	if _, err := e.document(); err != nil {
		return nil, err
	}
	root := e.value(0)
	if _, found := root.Find("$schema"); found || root.Len() == 0 {
		e.set(0, "$schema", encode(schemaPath), true)
		return restore(file, text, e.text), nil
	}
	var first jsontree.Value
	for first = range root.Items() {
		break
	}
	before := string(text[:first.Offset()])
	gap := before[len(strings.TrimRight(before, " \t\r\n")):]
	return restore(file, text, first.Replace(`"$schema": `+encode(schemaPath)+","+gap+string(first.Raw()))), nil
}
