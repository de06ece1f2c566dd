package gltf

import (
	"errors"
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/codec"
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/folder"
)

func needsDecoders(extension string) error {
	return fmt.Errorf("it is compressed with %s: load it with the Decoders of package plugin/mesh/compressed, or export it with compression off", extension)
}

// unpackView decodes a buffer view that has the meshopt extension.
func (r *reader) unpackView(index int) ([]byte, error) {
	var packed struct {
		Buffer, ByteOffset, ByteLength, ByteStride, Count int
		Mode, Filter                                      string
	}
	if !extension(r.doc.BufferViews[index].Extensions, meshopt, &packed) {
		return nil, damaged("the %s of buffer view %d cannot be read", meshopt, index)
	}
	data, err := r.slice(index, packed.Buffer, packed.ByteOffset, packed.ByteLength)
	if err != nil {
		return nil, err
	}
	const bestRatio = 64 // the encoding spends two bits on 16 bytes at least
	if packed.Count < 1 || packed.ByteStride < 1 || packed.Count > bestRatio*len(data)/packed.ByteStride {
		return nil, damaged("buffer view %d claims %d entries of %d bytes, which its %d compressed bytes cannot hold", index, packed.Count, packed.ByteStride, len(data))
	}
	size := packed.Count * packed.ByteStride
	if err := r.around.Take(int64(size)); err != nil {
		return nil, err
	}
	plain := make([]byte, size)
	if err := r.decoders.Meshopt(plain, data, packed.ByteStride, packed.Mode, packed.Filter); err != nil {
		return nil, damaged("compressed buffer view %d: %v", index, err)
	}
	return plain, nil
}

// unpackPrimitive decodes a primitive that has the Draco extension. The counts
// are the stream's own, since encoders merge and split vertices.
func (r *reader) unpackPrimitive(primitive *gltf.Primitive) (indices *accessor, lists map[string]*accessor, err error) {
	var packed struct {
		BufferView int
		Attributes map[string]int
	}
	if !extension(primitive.Extensions, draco, &packed) {
		return nil, nil, damaged("its %s cannot be read", draco)
	}
	claimed, err := r.claimedTriangles(primitive)
	if err != nil {
		return nil, nil, err
	}
	decoded, err := once(&r.dracoMeshes, [2]int{packed.BufferView, claimed}, r.decodeDraco)
	if err != nil {
		return nil, nil, err
	}
	lists = map[string]*accessor{}
	for name, id := range packed.Attributes {
		index, used := primitive.Attributes[name]
		if !used {
			continue
		}
		source, err := entry(r.doc.Accessors, index, "accessor")
		if err != nil {
			return nil, nil, err
		}
		list, ok := decoded.Attributes[id]
		if !ok {
			return nil, nil, damaged("its Draco data lacks an attribute that it names")
		}
		lists[name] = unpacked(list, source.Normalized)
	}
	return unpacked(decoded.Indices, false), lists, nil
}

func (r *reader) decodeDraco(viewAndTriangles [2]int) (*codec.Mesh, error) {
	view, triangles := viewAndTriangles[0], viewAndTriangles[1]
	data, _, err := r.view(view)
	if err != nil {
		return nil, err
	}
	decoded, err := r.decoders.Draco(data, triangles, r.around.Room())
	if errors.Is(err, files.ErrLimit) {
		return nil, folder.ErrTooLarge
	}
	if err != nil {
		return nil, damaged("compressed buffer view %d: %v", view, err)
	}
	size := len(decoded.Indices.Data)
	for _, list := range decoded.Attributes {
		size += len(list.Data)
	}
	return decoded, r.around.Take(int64(size))
}

func unpacked(list codec.List, normalized bool) *accessor {
	size := list.Component.ByteSize()
	return &accessor{
		count: len(list.Data) / (list.Width * size), width: list.Width, component: list.Component, size: size,
		normalized: normalized, data: list.Data, stride: list.Width * size,
	}
}
