package compressed

/*
#cgo pkg-config: draco
#cgo CXXFLAGS: -std=c++17
#include "draco.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/qmuntal/gltf"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/codec"
)

var errDraco = errors.New("its data is cut off, or is not in Draco's encoding")

func decodeDraco(data []byte, maxTriangles int, maxBytes int64) (*codec.Mesh, error) {
	result := C.sf_draco_decode(chars(data), C.size_t(len(data)), C.uint64_t(maxTriangles), C.uint64_t(maxBytes))
	defer C.sf_draco_free(result.mesh)
	switch result.status {
	case C.SF_DRACO_DAMAGED:
		return nil, errDraco
	case C.SF_DRACO_VERSION:
		return nil, errors.New("it is not a mesh in version 2.2 of Draco's encoding")
	case C.SF_DRACO_TRIANGLES:
		return nil, fmt.Errorf("it holds more than the %d triangles that its accessor claims", maxTriangles)
	case C.SF_DRACO_MEMORY:
		return nil, files.ErrLimit
	}
	indices := codec.List{Data: make([]byte, 12*int(result.triangles)), Width: 1, Component: gltf.ComponentUint}
	C.sf_draco_indices(result.mesh, unsafe.Pointer(chars(indices.Data)))
	mesh := &codec.Mesh{Indices: indices, Attributes: map[int]codec.List{}}
	for i := range result.attributes {
		about := C.sf_draco_describe(result.mesh, i)
		component, ok := componentOf(int(about._type))
		if !ok || about.width < 1 {
			continue
		}
		size := int(about.width) * component.ByteSize()
		list := codec.List{Data: make([]byte, size*int(result.points)), Width: int(about.width), Component: component}
		if C.sf_draco_values(result.mesh, i, C.size_t(size), chars(list.Data)) == 0 {
			return nil, errDraco
		}
		mesh.Attributes[int(about.id)] = list
	}
	return mesh, nil
}

// componentOf returns glTF's name for a draco::DataType, if it has one.
func componentOf(dataType int) (gltf.ComponentType, bool) {
	component, ok := map[int]gltf.ComponentType{
		1: gltf.ComponentByte, 2: gltf.ComponentUbyte, 3: gltf.ComponentShort, 4: gltf.ComponentUshort,
		5: gltf.ComponentUint, 6: gltf.ComponentUint, 9: gltf.ComponentFloat,
	}[dataType]
	return component, ok
}

func chars(data []byte) *C.char { return (*C.char)(unsafe.Pointer(unsafe.SliceData(data))) }
