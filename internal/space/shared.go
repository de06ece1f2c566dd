package space

import (
	"crypto/sha256"
	"maps"
	"unsafe"
	"weak"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Shared builds one T for all shapes that are made of equal numbers, and lets
// it go with the last of them. The zero Shared is ready.
type Shared[T any] struct {
	built   map[[sha256.Size]byte]weak.Pointer[T]
	sweepAt int // the count at which the dead are next cleared out
}

// Get returns what build made of the same points and triangles, or calls it.
// It goes by their content, since a game may edit a list and attach it again.
func (s *Shared[T]) Get(points []geom.Vec, triangles [][3]uint32, build func() (*T, error)) (*T, error) {
	ofPoints, ofTriangles := digest(points), digest(triangles)
	key := digest([][sha256.Size]byte{ofPoints, ofTriangles})
	if known := s.built[key].Value(); known != nil {
		return known, nil
	}
	made, err := build()
	if err != nil {
		return nil, err
	}
	if s.built == nil {
		s.built = map[[sha256.Size]byte]weak.Pointer[T]{}
	}
	if len(s.built) >= s.sweepAt {
		maps.DeleteFunc(s.built, func(_ [sha256.Size]byte, p weak.Pointer[T]) bool { return p.Value() == nil })
		s.sweepAt = 2*len(s.built) + 64
	}
	s.built[key] = weak.Make(made)
	return made, nil
}

// digest hashes the memory of a list, whose items hold no pointers or padding.
func digest[T any](list []T) [sha256.Size]byte {
	first := unsafe.SliceData(list)
	return sha256.Sum256(unsafe.Slice((*byte)(unsafe.Pointer(first)), len(list)*int(unsafe.Sizeof(*first))))
}
