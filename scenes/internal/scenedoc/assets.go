package scenedoc

import (
	"fmt"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/plugin/voxel/vox"
)

// assets is what a document has made of its voxels and of the files that it names.
type assets struct {
	gridAssets // the scene's own, once all are loaded
	nodeGrids  map[*Node]*voxel.Grid

	images      map[string]imageFile // while loading
	imagePixels int

	loader    *meshfile.Loader // while loading
	models    map[Path]*modelFile
	byFile    map[string]*modelFile
	triangles int // of all model files
	files     []string
}

type gridAssets struct {
	grid      *voxel.Grid
	blocks    map[string]voxel.BlockID
	voxFailed bool // so the blocks that the file would define are unknown
}

type modelFile struct {
	model *mesh.Model
	mesh  *mesh.Mesh
	err   error
}

func (a *assets) blockNames(yield func(string) bool) {
	for name := range a.blocks {
		if !yield(name) {
			return
		}
	}
}

// Files lists the other files that were read for the scene, as paths of its file
// system: those that it names, and their buffers, materials and textures.
func (d *Document) Files() []string {
	return slices.Compact(slices.Sorted(slices.Values(d.assets.files)))
}

// Model returns what was read from a file that a shape or a model names.
func (d *Document) Model(file Path) *mesh.Model {
	if loaded := d.assets.models[file]; loaded != nil {
		return loaded.model
	}
	return nil
}

// Mesh returns the points and triangles of a mesh shape or the points of a hull,
// whether they are in the text or in a file, and nil for any other shape.
func (d *Document) Mesh(s *Shape) *mesh.Mesh {
	if loaded := d.assets.models[s.File]; loaded != nil {
		return loaded.mesh
	}
	if s.Vertices == nil {
		return nil
	}
	return &mesh.Mesh{Vertices: s.Vertices, Triangles: s.Triangles}
}

func (r *reader) loadVox(d *Document, v *Voxels) {
	d.source.report("reading %s", files.Printable(string(v.File)))
	at, err := d.locate(v.File)
	if err == nil {
		d.assets.files = append(d.assets.files, at.shown)
		err = vox.Load(at.fsys, at.name, d.assets.grid, voxel.Cell{})
	}
	if d.assets.voxFailed = err != nil; err != nil {
		r.failIn(v.place, "file", "%v", err)
	}
}

func (r *reader) loadModels(d *Document) {
	d.assets.models, d.assets.byFile = map[Path]*modelFile{}, map[string]*modelFile{}
	d.assets.loader = &meshfile.Loader{Decoders: d.source.Decoders}
	checked := map[*Model]bool{}
	for n := range d.All() {
		if r.full() {
			return
		}
		if n.Shape != nil && n.Shape.File != "" {
			r.useModel(d, n.Shape.place, n.Shape.File)
		}
		if m := n.Model; m != nil && m.File != "" && !checked[m] {
			if checked[m] = true; r.useModel(d, m.place, m.File) {
				r.checkClips(m, d.Model(m.File))
			}
		}
	}
}

func (r *reader) useModel(d *Document, p place, file Path) bool {
	loaded := d.assets.models[file]
	if loaded == nil {
		loaded = d.loadModel(file)
		d.assets.models[file] = loaded
	}
	if loaded.err != nil {
		r.failIn(p, "file", "%v", loaded.err)
	}
	return loaded.err == nil
}

func (d *Document) loadModel(file Path) *modelFile {
	a := &d.assets
	at, err := d.locate(file)
	switch {
	case err != nil:
		return &modelFile{err: err}
	case a.byFile[at.shown] != nil:
		return a.byFile[at.shown]
	case len(a.byFile) >= maxModels:
		return &modelFile{err: fmt.Errorf("%q is past the limit of %d model files", file, maxModels)}
	case a.triangles > maxTriangles:
		return &modelFile{err: fmt.Errorf("the model files before %q have more triangles than the limit of %d", file, maxTriangles)}
	}
	d.source.report("reading %s", files.Printable(string(file)))
	loaded := &modelFile{}
	a.byFile[at.shown] = loaded
	if loaded.model, loaded.err = a.loader.Load(at.fsys, at.name); loaded.err != nil {
		return loaded
	}
	for _, name := range loaded.model.Files {
		a.files = append(a.files, at.sibling(name))
	}
	if loaded.mesh, err = loaded.model.Mesh(); err != nil {
		loaded.err = fmt.Errorf("%s: %w", file, err)
		return loaded
	}
	a.triangles += len(loaded.mesh.Triangles)
	for _, warning := range loaded.model.Warnings {
		d.warn("%s", warning) // it starts with the file's name
	}
	return loaded
}

// ByState returns the clips that are given, by the states' names.
func (c Clips) ByState() map[string]string {
	clips, value := map[string]string{}, reflect.ValueOf(c)
	for _, k := range theFormat()[value.Type()].keys {
		if name := value.FieldByIndex(k.index).String(); name != "" {
			clips[k.name] = name
		}
	}
	return clips
}

func (r *reader) checkClips(m *Model, loaded *mesh.Model) {
	names := loaded.ClipNames()
	clips := reflect.ValueOf(&m.Clips).Elem()
	for state, clip := range m.Clips.ByState() {
		if i := slices.IndexFunc(names, func(name string) bool { return !utf8.ValidString(clip) && spells(clip, name) }); i >= 0 {
			clips.FieldByIndex(r.format[clips.Type()].byName[state].index).SetString(names[i])
		} else if len(names) == 0 {
			r.failIn(m.Clips.place, state, "%s has no animations", m.File)
		} else if !slices.Contains(names, clip) {
			r.failIn(m.Clips.place, state, "%s has no clip %.60q; it has %.600s", m.File, clip, listed(names))
		}
	}
}
