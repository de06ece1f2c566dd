package meshfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/folder"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/gltf"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/obj"
)

// Load reads a .glb, .gltf or .obj file, chosen by its extension in any letter
// case. Buffers, materials and textures are read from fsys too, relative to
// the file that names them, so fsys must reach as far up as any "../" does.
//
// A missing material file or texture is only noted in the model's Warnings.
// An error starts with the file's name and says what to change; it wraps
// [fs.ErrNotExist] when the file or one of its buffers is missing.
// Load may be called from any goroutine.
func Load(fsys fs.FS, name string) (*mesh.Model, error) {
	model, err := load(fsys, name)
	if inLine, ok := errors.AsType[*obj.LineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", path.Base(name), inLine.Line, inLine.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path.Base(name), err)
	}
	return model, nil
}

func load(fsys fs.FS, name string) (*mesh.Model, error) {
	read := gltf.Read
	switch strings.ToLower(path.Ext(name)) {
	case ".glb", ".gltf":
	case ".obj":
		read = obj.Read
	case ".vox":
		return nil, errors.New("a MagicaVoxel file holds voxels, not a mesh: load it as voxels, or export it as .obj")
	default:
		return nil, errors.New("this kind of file cannot be read as a model: export it as .glb, .gltf or .obj")
	}
	around, data, err := folder.Open(fsys, name)
	if err != nil {
		return nil, err
	}
	model, err := read(data, around)
	if err != nil {
		return nil, err
	}
	model.Warnings = around.Warnings
	return model, model.Validate()
}
