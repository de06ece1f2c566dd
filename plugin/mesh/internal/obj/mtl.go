package obj

import (
	"image/color"
	"path"
	"slices"
	"strings"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

const maxLibraries = 1000

// definition is a material as an MTL file gives it.
type definition struct {
	mesh.Material
	library    string // the MTL file's path
	picture    string // relative to that
	hasOpacity bool   // from "d", which wins over "Tr"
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
			if i > 0 && complete && len(defined) > 0 {
				f.around.Warn("drawn without material %.60q: no material file has it", names[i])
			}
			continue
		}
		if err := f.addTexture(d, textures); err != nil {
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
			f.readLibrary(defined, name, data)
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

func (f *file) readLibrary(into definitions, name string, data []byte) {
	current := &definition{}
	for text := newScanner(data); text.next(); {
		keyword := string(text.keyword())
		if keyword != "newmtl" {
			if err := current.statement(keyword, text); err != nil {
				f.around.Warn("%s:%d is skipped: %v", path.Base(name), text.line, err)
			}
			continue
		}
		current = &definition{library: name}
		current.Name, current.Color = text.remainder(), color.NRGBA{R: 255, G: 255, B: 255, A: 255}
		// OBJ does not say which side is drawn, and the programs that write it show both.
		current.DoubleSided = true
		if f.materials[current.Name] != 0 {
			into[current.Name] = current
		}
	}
}

func (d *definition) statement(keyword string, text *scanner) error {
	switch keyword {
	case "map_kd":
		d.picture = pictureName(text)
	case "map_d":
		d.Translucent = true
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
	level := func(x float64) uint8 { return uint8(min(max(x, 0), 1)*255 + 0.5) }
	switch {
	case keyword == "kd": // one number is a grey
		d.Color.R, d.Color.G, d.Color.B = level(v[0]), level(v[len(v)/2]), level(v[len(v)-1])
	case keyword == "d":
		d.Color.A, d.hasOpacity = level(v[0]), true
	case !d.hasOpacity && v[0] < 1: // exporters disagree on Tr, but none means 1 as invisible
		d.Color.A = level(1 - v[0])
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

func (f *file) addTexture(d *definition, known map[string]*mesh.Texture) error {
	if d.picture == "" {
		return nil
	}
	data, name, err := f.around.Read(d.library, d.picture)
	if d.Texture = known[name]; d.Texture == nil {
		if d.Texture, err = f.around.Texture(d.picture, data, err); err != nil {
			return err
		}
		known[name] = d.Texture
	}
	// Some exporters write black where a texture gives the colour.
	if c := &d.Color; d.Texture != nil && c.R|c.G|c.B == 0 {
		c.R, c.G, c.B = 255, 255, 255
	}
	return nil
}
