// Package codec is what the glTF reader, which is pure Go, asks of package
// compressed, which is not.
package codec

import "github.com/qmuntal/gltf"

// Decoders unpack compressed glTF. A nil function cannot be had.
type Decoders struct {
	// Draco decodes a mesh. It refuses one of more than maxTriangles, or with
	// more than maxBytes of attributes, before it takes the memory.
	Draco func(data []byte, maxTriangles int, maxBytes int64) (*Mesh, error)
	// Meshopt fills dst with entries of stride bytes. The mode and the filter
	// are spelled as in EXT_meshopt_compression.
	Meshopt func(dst, data []byte, stride int, mode, filter string) error
}

// Sealed lets a public type carry decoders without exporting them.
type Sealed struct{ decoders Decoders }

// Seal wraps decoders.
func Seal(d Decoders) Sealed { return Sealed{d} }

// Open returns the decoders that s carries.
func Open(s Sealed) Decoders { return s.decoders }

// Mesh is a decoded Draco mesh.
type Mesh struct {
	Indices    List
	Attributes map[int]List // by Draco's unique id
}

// List is tightly packed, little-endian entries.
type List struct {
	Data      []byte
	Width     int // numbers in an entry
	Component gltf.ComponentType
}
