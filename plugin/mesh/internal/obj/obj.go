// Package obj reads Wavefront OBJ files and their MTL materials.
package obj

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/folder"
)

const (
	maxVertices = 3 * mesh.MaxTriangles
	absent      = -1 // in place of a corner's index
)

var errTooManyTriangles = fmt.Errorf("past the limit of %d triangles: simplify or split the model", mesh.MaxTriangles)

// LineError is a mistake in one line of the file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// corner holds indices from 0 into a file's positions, uvs and normals.
type corner struct{ position, uv, normal int32 }

// face is the next count corners of the file.
type face struct{ count, material, line int32 }

// file is what the statements say. Faces may come before their vertices, so
// nothing is looked up until the end.
type file struct {
	around    *folder.Folder
	positions []mgl64.Vec3
	colors    []mgl32.Vec3 // ends at the last position that has one
	uvs       []mgl32.Vec2
	normals   []mgl32.Vec3
	corners   []corner
	faces     []face
	badUV     bool // one has been warned of

	libraries []string
	materials map[string]int32 // numbered from 1 in order of use; 0 is none
	material  int32
}

// Read turns the text of an OBJ file into a model of one node.
func Read(data []byte, around *folder.Folder) (*mesh.Model, error) {
	f := &file{around: around, materials: map[string]int32{}}
	text, err := newScanner(data)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text.rest[:min(len(text.rest), 64)], 0) >= 0 {
		return nil, errors.New("this is not a text file: export the model as Wavefront OBJ")
	}
	if line, past := passesLimit(text.rest); past {
		return nil, &LineError{line, errTooManyTriangles}
	}
	f.reserve(text.rest)
	for text.next() {
		if err := f.statement(text); err != nil {
			return nil, &LineError{text.line, err}
		}
	}
	if len(f.faces) == 0 {
		return nil, errors.New(`the model is empty: it needs at least one face, as in "f 1 2 3"`)
	}
	parts, err := f.parts()
	if err != nil {
		return nil, err
	}
	node := mesh.Node{Parent: -1, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}, Parts: parts}
	return &mesh.Model{Nodes: []mesh.Node{node}}, nil
}

// passesLimit counts the triangles of plainly written faces, so that a file
// with too many is refused before anything is built. Reading catches the rest.
func passesLimit(text []byte) (line int, past bool) {
	if bytes.Count(text, []byte(" ")) <= mesh.MaxTriangles {
		return 0, false
	}
	triangles := 0
	for statement := range bytes.Lines(text) {
		line++
		if len(statement) < 2 || statement[0] != 'f' || statement[1] != ' ' {
			continue
		}
		corners := 0
		for i, c := range statement[1:] {
			if c == '#' || c == '\\' || c == '\r' {
				break
			}
			if c > ' ' && statement[i] <= ' ' {
				corners++
			}
		}
		if triangles += max(corners-2, 0); triangles > mesh.MaxTriangles {
			return line, true
		}
	}
	return 0, false
}

// reserve sizes the lists by a quick count, which saves copying them as they grow.
func (f *file) reserve(text []byte) {
	lines := func(start string) int { return min(bytes.Count(text, []byte(start))+1, mesh.MaxTriangles) }
	f.positions = make([]mgl64.Vec3, 0, lines("\nv "))
	f.faces = make([]face, 0, lines("\nf "))
	f.corners = make([]corner, 0, 3*cap(f.faces))
}

func (f *file) statement(text *scanner) (err error) {
	switch keyword := text.keyword(); string(keyword) {
	case "v":
		err = f.position(text)
	case "vt":
		f.uv(text)
	case "vn":
		f.normal(text)
	case "f", "fo":
		err = f.face(text)
	case "usemtl":
		err = f.useMaterial(text.remainder())
	case "mtllib":
		if len(f.libraries) == maxLibraries {
			return fmt.Errorf("past the limit of %d material files: join them", maxLibraries)
		}
		f.addLibrary(text.remainder())
	case "", "o", "g", "s", "l", "p", "vp", "mg", "usemap", "maplib":
	default:
		if len(f.around.Warnings) < 3 {
			f.around.Warn("line %d is skipped: %.20q is not a statement about polygons", text.line, keyword)
		}
	}
	if max(len(f.positions), len(f.uvs), len(f.normals)) > maxVertices {
		return fmt.Errorf("past the limit of %d vertices: simplify or split the model", maxVertices)
	}
	return err
}

func (f *file) position(text *scanner) error {
	var v [6]float64
	count, err := text.numbers(v[:])
	if err != nil {
		return err
	}
	if count < 3 {
		return fmt.Errorf(`a vertex has %d numbers: it needs three, as in "v 0 1.5 0"`, count)
	}
	if count == 6 {
		for len(f.colors) < len(f.positions) {
			f.colors = append(f.colors, mgl32.Vec3{1, 1, 1})
		}
		color := mgl32.Vec3{float32(v[3]), float32(v[4]), float32(v[5])}
		if max(v[3], v[4], v[5]) > 1.5 { // some scanners count to 255
			color = color.Mul(1.0 / 255)
		}
		f.colors = append(f.colors, color)
	}
	f.positions = append(f.positions, mgl64.Vec3(v[:3]))
	return nil
}

// uv takes an unreadable coordinate as 0: exporters write "nan", "inf" or
// "-1.#IND" where a face has no mapping, and the shape does not depend on it.
func (f *file) uv(text *scanner) {
	var uv [2]float64
	for i := range uv {
		if word := text.word(); len(word) > 0 {
			if bytes.HasSuffix(word, []byte(".")) && bytes.HasPrefix(text.statement, []byte("#")) {
				word = word[:len(word)+1] // Microsoft's "1.#IND" is not 1 and a comment
				text.statement = bytes.TrimLeftFunc(text.statement, func(r rune) bool { return r > ' ' })
			}
			var err error
			if uv[i], err = number(word); err != nil && !f.badUV {
				f.badUV = true
				f.around.Warn("line %d: the texture coordinate %.20q is taken as 0, as are any others that are not numbers", text.line, word)
			}
		}
	}
	f.uvs = append(f.uvs, mgl32.Vec2{float32(uv[0]), float32(1 - uv[1])})
}

// normal takes anything unreadable as no normal: exporters write "nan" for a
// face without area.
func (f *file) normal(text *scanner) {
	var n mgl64.Vec3
	var unit mgl32.Vec3
	if _, err := text.numbers(n[:]); err == nil && n.Len() > 0 {
		n = n.Normalize()
		unit = mgl32.Vec3{float32(n[0]), float32(n[1]), float32(n[2])}
	}
	f.normals = append(f.normals, unit)
}

func (f *file) face(text *scanner) error {
	first := len(f.corners)
	for word := text.word(); len(word) > 0; word = text.word() {
		c, err := f.corner(word)
		if err != nil {
			return err
		}
		f.corners = append(f.corners, c)
		if triangles := len(f.corners) - 2*(len(f.faces)+1); triangles > mesh.MaxTriangles {
			return errTooManyTriangles
		}
	}
	count := len(f.corners) - first
	if count == 2 && !text.cutOff { // old exporters write a loose edge so
		f.corners = f.corners[:first]
		f.around.Warn("faces with only two corners are skipped")
		return nil
	}
	if count < 3 {
		return fmt.Errorf("a face has %d corners: it needs three or more; is the file cut off?", count)
	}
	f.faces = append(f.faces, face{int32(count), f.material, int32(text.line)})
	return nil
}

// corner reads "v", "v/vt", "v//vn" or "v/vt/vn".
func (f *file) corner(word []byte) (corner, error) {
	indices := [3]int32{absent, absent, absent}
	rest := word
	for i, known := range [3]int{len(f.positions), len(f.uvs), len(f.normals)} {
		var n int
		n, rest = leadingInteger(rest)
		switch {
		case len(rest) > 0 && rest[0] != '/', n == 0 && i == 0:
			return corner{}, fmt.Errorf("%.40q is not a corner: write v, v/vt, v//vn or v/vt/vn, counting from 1", word)
		case n < -known && i == 0:
			return corner{}, fmt.Errorf("a face counts %d vertices back, but only %d come before it", -n, known)
		case n > 0:
			indices[i] = int32(n - 1)
		case n < 0:
			indices[i] = int32(max(known+n, absent))
		}
		if len(rest) > 0 {
			rest = rest[1:]
		}
	}
	return corner{indices[0], indices[1], indices[2]}, nil
}

// leadingInteger returns 0 when there is none, and stops growing at 32 bits.
func leadingInteger(word []byte) (n int, rest []byte) {
	sign := 1
	if len(word) > 1 && (word[0] == '-' || word[0] == '+') {
		if word[0] == '-' {
			sign = -1
		}
		word = word[1:]
	}
	var value int64
	for len(word) > 0 && word[0]-'0' < 10 {
		value, word = min(value*10+int64(word[0]-'0'), math.MaxInt32), word[1:]
	}
	return sign * int(value), word
}

func (f *file) useMaterial(name string) error {
	if f.materials[name] == 0 {
		if len(f.materials) == mesh.MaxNodes {
			return fmt.Errorf("past the limit of %d materials: join some", mesh.MaxNodes)
		}
		f.materials[name] = int32(len(f.materials) + 1)
	}
	f.material = f.materials[name]
	return nil
}
