package obj

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/srgb"
)

const maxLibraries = 1000

// definition is a material as an MTL file gives it.
type definition struct {
	mesh.Material
	library       string // the MTL file's path
	picture, mask string // relative to that
	diffuse       [3]float64
	opacity       float64
	hasOpacity    bool // from "d", which wins over "Tr"
	blender       bool // it wrote the file
}

// definitions holds materials by name.
type definitions map[string]*definition

func (f *file) addLibrary(names string) {
	if !slices.Contains(f.libraries, names) {
		f.libraries = append(f.libraries, names)
	}
}

// dress gives the parts their materials, and drops those without faces.
func (f *file) dress(parts []mesh.Part) ([]*mesh.Part, error) {
	defined, complete := f.readLibraries()
	names := make([]string, len(parts))
	for name, number := range f.materials {
		names[number] = name
	}
	var dressed []*mesh.Part
	textures := map[string]*mesh.Texture{}
	for i := range parts {
		if len(parts[i].Triangles) == 0 {
			continue
		}
		dressed = append(dressed, &parts[i])
		d := defined[names[i]]
		if d == nil {
			// Blender writes "(null)" for faces that have no material.
			if names[i] != "" && names[i] != "(null)" && complete && len(f.libraries) > 0 {
				f.around.Warn("drawn without material %.60q: no material file has it", names[i])
			}
			continue
		}
		if err := f.finish(d, textures); err != nil {
			return nil, err
		}
		parts[i].Material = &d.Material
	}
	return dressed, nil
}

// readLibraries also reports whether every material file was there.
func (f *file) readLibraries() (defined definitions, complete bool) {
	defined, complete = definitions{}, true
	seen := map[string]bool{}
	read := func(ref string) error {
		data, name, err := f.around.Read(f.around.Model(), ref)
		if err == nil && !seen[name] {
			seen[name] = true
			if err := f.readLibrary(defined, name, data); err != nil {
				f.around.Warn("drawn without the materials of %.200q: %v", name, err)
				complete = false
			}
		}
		return err
	}
	// People rename a model and its material file, but not the name inside.
	namesake := strings.TrimSuffix(path.Base(f.around.Model()), path.Ext(f.around.Model())) + ".mtl"
	for _, names := range f.libraries {
		// The statement is one name with spaces in it, or several names.
		err := read(names)
		if err == nil {
			continue
		}
		found := false
		for _, name := range strings.SplitN(names, " ", 16) {
			found = read(name) == nil || found
		}
		if !found && read(namesake) != nil {
			f.around.Warn("drawn without the materials of %.200q: %v", names, err)
			complete = false
		}
	}
	return defined, complete
}

func (f *file) readLibrary(into definitions, name string, data []byte) error {
	current := &definition{}
	text, err := newScanner(data)
	if err != nil {
		return err
	}
	blender := bytes.HasPrefix(bytes.ToLower(bytes.TrimLeft(text.rest[:min(len(text.rest), 64)], "# \t\r\n")), []byte("blender"))
	for text.next() {
		keyword := string(text.keyword())
		if keyword != "newmtl" {
			if err := current.statement(keyword, text); err != nil {
				f.around.Warn("%s:%d is skipped: %v", path.Base(name), text.line, err)
			}
			continue
		}
		current = &definition{library: name, diffuse: [3]float64{1, 1, 1}, opacity: 1, blender: blender}
		current.Name = text.remainder()
		// OBJ does not say which side is drawn, and the programs that write it show both.
		current.DoubleSided = true
		if f.materials[current.Name] != 0 {
			into[current.Name] = current
		}
	}
	return nil
}

func (d *definition) statement(keyword string, text *scanner) error {
	switch keyword {
	case "map_kd":
		d.picture = pictureName(text)
	case "map_d":
		d.mask, d.Translucent = pictureName(text), true
	case "kd", "d", "tr":
		var v [3]float64
		count, err := text.numbers(v[:])
		if err != nil || count == 0 {
			return err
		}
		d.setNumbers(keyword, v[:count])
	}
	return nil
}

func (d *definition) setNumbers(keyword string, v []float64) {
	switch {
	case keyword == "kd": // one number is a grey
		d.diffuse = [3]float64{v[0], v[len(v)/2], v[len(v)-1]}
	case keyword == "d":
		d.opacity, d.hasOpacity = v[0], true
	case !d.hasOpacity && v[0] < 1: // exporters disagree on Tr, but none means 1 as invisible
		d.opacity = 1 - v[0]
	}
}

// pictureName skips the options, such as "-s 1 1 1", before a file's name.
func pictureName(text *scanner) string {
	for inOption, needsValue := false, false; ; {
		before := text.statement
		word := text.word()
		_, err := number(word)
		switch last := len(text.statement) == 0; {
		case last || len(word) == 0, !needsValue && word[0] != '-' && !(inOption && err == nil):
			text.statement = before
			return text.remainder()
		case word[0] == '-' && err != nil:
			inOption, needsValue = true, true
		default:
			needsValue = false
		}
	}
}

// finish reads a definition's pictures and works out its colour.
func (f *file) finish(d *definition, known map[string]*mesh.Texture) (err error) {
	if d.Texture, err = f.texture(d.library, d.picture, known); err != nil {
		return err
	}
	if d.Mask, err = f.texture(d.library, d.mask, known); err != nil {
		return err
	}
	if d.Mask == d.Texture { // the picture's own alpha is meant
		d.Mask = nil
	}
	c := d.diffuse
	switch {
	case d.Texture != nil && (d.blender || c == [3]float64{}):
		// Blender's texture replaces its colour, and others write black to say so.
		c = [3]float64{1, 1, 1}
	case d.blender:
		// MTL names no colour space. Most programs write sRGB, but Blender writes linear light.
		c = [3]float64{srgb.FromLinear(c[0]), srgb.FromLinear(c[1]), srgb.FromLinear(c[2])}
	}
	d.Color = srgb.Color(c[0], c[1], c[2], d.opacity)
	return nil
}

// texture returns nil if ref is empty or its picture cannot be had.
func (f *file) texture(library, ref string, known map[string]*mesh.Texture) (*mesh.Texture, error) {
	if ref == "" {
		return nil, nil
	}
	data, name, err := f.around.Read(library, ref)
	if known[name] == nil {
		known[name], err = f.around.Texture(ref, data, err)
	}
	return known[name], err
}
