package gltf

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
)

// fetch returns the data in a URI, or in the file that it names.
func (r *reader) fetch(uri string) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, encoded, ok := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if !ok || err != nil {
			return nil, damaged("its embedded data is not base64")
		}
		return data, nil
	}
	// The format asks for %20 and the like, but some exporters write names as they are.
	if name, err := url.PathUnescape(uri); err == nil && name != uri {
		if data, _, err := r.around.Read(r.around.Model(), name); err == nil {
			return data, nil
		}
	}
	data, _, err := r.around.Read(r.around.Model(), uri)
	return data, err
}

func (r *reader) readBuffer(index int) ([]byte, error) {
	buffer, err := entry(r.doc.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	name, data := fmt.Sprintf("buffer %d", index), r.binary
	if buffer.URI != "" && !strings.HasPrefix(buffer.URI, "data:") {
		name = fmt.Sprintf("buffer %.200q", buffer.URI)
	}
	if buffer.URI != "" {
		if data, err = r.fetch(buffer.URI); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	} else if index != 0 {
		data = nil
	}
	if buffer.ByteLength > len(data) {
		return nil, damaged("%s is cut off after %d of its %d bytes", name, len(data), buffer.ByteLength)
	}
	return data, nil
}

// view returns a buffer view's bytes, and its stride or 0.
func (r *reader) view(index int) (data []byte, stride int, err error) {
	view, err := entry(r.doc.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if view.Extensions[meshopt] != nil && r.decoders.Meshopt != nil {
		data, err = once(&r.unpackedViews, index, r.unpackView)
		return data, view.ByteStride, err
	}
	// A compressed view may come with a plain copy.
	if data, err = r.slice(index, view.Buffer, view.ByteOffset, view.ByteLength); err != nil && view.Extensions[meshopt] != nil {
		err = needsDecoders(meshopt)
	}
	return data, view.ByteStride, err
}

// slice returns the part of a buffer that a view names.
func (r *reader) slice(view, buffer, offset, length int) ([]byte, error) {
	data, err := once(&r.buffers, buffer, r.readBuffer)
	if err != nil {
		return nil, err
	}
	if offset < 0 || length < 0 || length > len(data)-offset {
		return nil, damaged("buffer view %d reaches past the %d bytes of its buffer", view, len(data))
	}
	return data[offset:][:length], nil
}
