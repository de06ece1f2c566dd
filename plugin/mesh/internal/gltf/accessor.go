package gltf

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
)

// maxUnbacked is the most entries of an accessor that starts as all zeros: no
// bytes in the file vouch for its count.
const maxUnbacked = 1 << 20

// accessor is a checked list of numbers or vectors, read in place.
type accessor struct {
	count      int
	width      int // numbers in an entry
	component  gltf.ComponentType
	size       int // bytes in a number
	normalized bool
	data       []byte // nil: all zeros
	stride     int

	replaced     []uint32 // rising: the entries that come from replacements
	replacements *accessor
}

// accessor returns the accessor at index, which must have one of the widths.
func (r *reader) accessor(index int, widths ...int) (*accessor, error) {
	a, err := once(&r.accessors, index, r.readAccessor)
	if err == nil && !slices.Contains(widths, a.width) {
		return nil, damaged("accessor %d has %d numbers in each entry where %d are needed", index, a.width, widths[0])
	}
	return a, err
}

func (r *reader) readAccessor(index int) (*accessor, error) {
	source, err := entry(r.doc.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	a := &accessor{
		count: source.Count, width: source.Type.Components(),
		component: source.ComponentType, size: source.ComponentType.ByteSize(), normalized: source.Normalized,
	}
	if a.count < 0 || source.BufferView == nil && a.count > maxUnbacked {
		return nil, damaged("accessor %d claims %d entries with no data, past the limit of %d", index, a.count, maxUnbacked)
	}
	if source.BufferView != nil {
		if err := r.attach(a, index, *source.BufferView, source.ByteOffset); err != nil {
			return nil, err
		}
	}
	if source.Sparse != nil {
		return a, r.readSparse(a, index, source.Sparse)
	}
	return a, nil
}

// attach points a at its bytes, if they are all there.
func (r *reader) attach(a *accessor, index, view, offset int) error {
	data, stride, err := r.view(view)
	if err != nil {
		return err
	}
	size := a.width * a.size
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return damaged("the entries of accessor %d take %d bytes but lie %d apart", index, size, stride)
	}
	if offset < 0 || offset > len(data) || a.count > 0 && (len(data)-offset < size || a.count-1 > (len(data)-offset-size)/stride) {
		return damaged("accessor %d claims %d entries, more than its %d bytes hold", index, a.count, len(data))
	}
	a.data, a.stride = data[offset:], stride
	return nil
}

func (r *reader) readSparse(a *accessor, index int, sparse *gltf.Sparse) error {
	if sparse.Count < 0 || sparse.Count > a.count {
		return damaged("accessor %d replaces %d of its %d entries", index, sparse.Count, a.count)
	}
	kind := sparse.Indices.ComponentType
	places := &accessor{count: sparse.Count, width: 1, component: kind, size: kind.ByteSize()}
	values := &accessor{count: sparse.Count, width: a.width, component: a.component, size: a.size, normalized: a.normalized}
	if err := r.attach(places, index, sparse.Indices.BufferView, sparse.Indices.ByteOffset); err != nil {
		return err
	}
	if err := r.attach(values, index, sparse.Values.BufferView, sparse.Values.ByteOffset); err != nil {
		return err
	}
	if err := r.spend(sparse.Count); err != nil {
		return err
	}
	a.replaced, a.replacements = make([]uint32, sparse.Count), values
	for i := range a.replaced {
		place := places.at(i)[0]
		if !(place >= 0 && place < float64(a.count)) || i > 0 && uint32(place) <= a.replaced[i-1] {
			return damaged("the sparse indices of accessor %d do not rise within its %d entries", index, a.count)
		}
		a.replaced[i] = uint32(place)
	}
	return nil
}

// at returns an entry of up to four numbers, padded with zeros.
func (a *accessor) at(i int) (v [4]float64) {
	a.read(i, v[:a.width])
	return v
}

func (a *accessor) read(i int, into []float64) {
	if a.replaced != nil {
		if place, ok := slices.BinarySearch(a.replaced, uint32(i)); ok {
			a, i = a.replacements, place
		}
	}
	if a.data == nil {
		clear(into)
		return
	}
	data := a.data[i*a.stride:]
	for k := range into {
		into[k] = a.number(data[k*a.size:])
	}
}

func (a *accessor) number(data []byte) float64 {
	var value, full float64
	switch a.component {
	case gltf.ComponentByte:
		value, full = float64(int8(data[0])), math.MaxInt8
	case gltf.ComponentUbyte:
		value, full = float64(data[0]), math.MaxUint8
	case gltf.ComponentShort:
		value, full = float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case gltf.ComponentUshort:
		value, full = float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case gltf.ComponentUint:
		return float64(binary.LittleEndian.Uint32(data))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
	if a.normalized {
		return max(value/full, -1)
	}
	return value
}

// finite reports whether all the numbers fit a float32.
func finite(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !(math.Abs(x) <= math.MaxFloat32) })
}
