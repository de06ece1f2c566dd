// Package gltf reads glTF 2.0 files, as JSON or as GLB.
//
// It takes the document's types from github.com/qmuntal/gltf, but splits a GLB
// and reads accessors in place itself. The library's decoder (v0.28.0) takes
// whatever memory a buffer claims, 4 GB for a file of 68 bytes, and refuses the
// empty fallback buffer of every meshopt file. It and its accessors also copy
// all data: 52 MB on top of the 62 MB that a load of a million triangles takes
// (BenchmarkLibraryDecoder in package meshfile).
package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/codec"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/folder"
)

// reader turns one document into a model. Its maps keep what has been read, by
// index in the document, so that nothing is read twice.
type reader struct {
	doc      *gltf.Document
	binary   []byte // a GLB's own buffer
	around   *folder.Folder
	decoders codec.Decoders

	model  mesh.Model
	source []int // for each of the model's nodes, the document's
	placed []int // for each of the document's nodes, the model's, or -1

	buffers       map[int][]byte
	accessors     map[int]*accessor
	unpackedViews map[int][]byte
	dracoMeshes   map[[2]int]*codec.Mesh // by view, and the triangles claimed
	meshes        map[shapedMesh][]*mesh.Part
	materials     map[int]*material
	pictures      map[int]*mesh.Texture
	skins         map[int]*mesh.Skin
	keys          keyCache

	renumbered []uint32 // scratch for compact; all zero between calls
	values     int      // how many keys, joints and morphs have been read
	copied     int      // bytes of pictures
}

// Read turns a .gltf or .glb file, told apart by content, into a model.
func Read(data []byte, around *folder.Folder, decoders codec.Decoders) (*mesh.Model, error) {
	doc, binary, err := parse(data)
	if err != nil {
		return nil, err
	}
	r := &reader{doc: doc, binary: binary, around: around, decoders: decoders}
	for _, step := range []func() error{r.checkFeatures, r.readTree, r.checkSize, r.readParts, r.readClips} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &mesh.Model{Nodes: r.model.Nodes, Clips: r.model.Clips}, nil
}

const (
	draco      = "KHR_draco_mesh_compression"
	instancing = "EXT_mesh_gpu_instancing"
	meshopt    = "EXT_meshopt_compression"
	visibility = "KHR_node_visibility"
	transform  = "KHR_texture_transform"
	webp       = "EXT_texture_webp"
)

func (r *reader) checkFeatures() error {
	if version := r.doc.Asset.Version; version != "" && version != "2" && !strings.HasPrefix(version, "2.") {
		return fmt.Errorf("it is glTF %.20q: export it as glTF 2.0", version)
	}
	known := []string{draco, instancing, meshopt, transform, visibility, webp, "KHR_mesh_quantization", "KHR_lights_punctual"}
	for _, name := range r.doc.ExtensionsRequired {
		if name == draco && r.decoders.Draco == nil || name == meshopt && r.decoders.Meshopt == nil {
			return needsDecoders(name)
		}
		// Finer shading changes neither the shape nor the base colour.
		if !slices.Contains(known, name) && !strings.HasPrefix(name, "KHR_materials_") {
			return fmt.Errorf("it needs the extension %.80q, which is not supported: export it without that extension", name)
		}
	}
	return nil
}

// damaged describes a file that breaks the format's rules.
func damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged: %s; export it again", fmt.Sprintf(format, args...))
}

// entry returns one of a list of the document, checked.
func entry[T any](list []*T, index int, kind string) (*T, error) {
	if index < 0 || index >= len(list) || list[index] == nil {
		return nil, damaged("%s %d is used but not there", kind, index)
	}
	return list[index], nil
}

// once returns what read gives for a key, calling it the first time only.
func once[K comparable, V any](known *map[K]V, key K, read func(K) (V, error)) (V, error) {
	value, ok := (*known)[key]
	if ok {
		return value, nil
	}
	value, err := read(key)
	if err == nil {
		if *known == nil {
			*known = map[K]V{}
		}
		(*known)[key] = value
	}
	return value, err
}

// maxValues bounds what a file can make of a few bytes by naming them many times.
const maxValues = 32_000_000

// spend counts values that are about to be read, other than plain vertices.
func (r *reader) spend(values int) error {
	if r.values += values; r.values > maxValues {
		return errors.New("it is past the limit of 32 million animation keys, sparse values and morphed vertices: remove some clips")
	}
	return nil
}
