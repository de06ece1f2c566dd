package meshfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/codec"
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
	return new(Loader).Load(fsys, name)
}

// Decoders unpack compressed glTF. Package plugin/mesh/compressed provides
// them; the zero value has none.
type Decoders codec.Sealed

// Loader reads models that belong together, such as those of one level. They
// share the bytes of equal pictures, which the Loader holds for as long as it
// lives. The zero Loader is ready, and goroutines may share it.
type Loader struct {
	// Decoders are needed for glTF that is compressed with Draco or meshopt.
	Decoders Decoders

	pictures folder.Pictures
}

// Load reads a file as the function [Load] does.
func (l *Loader) Load(fsys fs.FS, name string) (*mesh.Model, error) {
	model, err := l.load(fsys, name)
	if inLine, ok := errors.AsType[*obj.LineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", path.Base(name), inLine.Line, inLine.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path.Base(name), err)
	}
	return model, nil
}

func (l *Loader) load(fsys fs.FS, name string) (*mesh.Model, error) {
	read := func(data []byte, around *folder.Folder) (*mesh.Model, error) {
		return gltf.Read(data, around, codec.Open(codec.Sealed(l.Decoders)))
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".glb", ".gltf":
	case ".obj":
		read = obj.Read
	case ".vox":
		return nil, errors.New("a MagicaVoxel file holds voxels, not a mesh: load it as voxels, or export it as .obj")
	default:
		return nil, errors.New("this kind of file cannot be read as a model: export it as .glb, .gltf or .obj")
	}
	around, data, err := folder.Open(fsys, name, &l.pictures)
	if err != nil {
		return nil, err
	}
	model, err := read(data, around)
	if err != nil {
		return nil, err
	}
	model.Warnings, model.Files = around.Warnings, around.Files
	return model, model.Validate()
}
