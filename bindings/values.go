package bindings

// #include "bullet.h"
import "C"

import (
	"math"
	"unsafe"
)

// Vec is a point or a direction.
type Vec struct {
	// X, Y and Z are its coordinates.
	X, Y, Z float64
}

// Quat is a rotation, as a quaternion of length 1.
type Quat struct {
	// X, Y and Z are its vector part, and W its scalar part.
	X, Y, Z, W float64
}

// Pose is a rotation followed by a translation.
type Pose struct {
	// Position is in metres.
	Position Vec
	// Rotation must have length 1.
	Rotation Quat
}

// Bounds on input. They keep every product that Bullet forms finite.
const (
	smallest = 1e-4 // m, of a shape
	largest  = 1e6  // m, of a shape
	furthest = 1e10 // m, m/s or rad/s
	lightest = 1e-6 // kg
	heaviest = 1e12 // kg
	hardest  = 1e18 // N·s
)

// squared is not a number if any coordinate is not.
func (v Vec) squared() float64 { return v.X*v.X + v.Y*v.Y + v.Z*v.Z }

func (v Vec) within(limit float64) bool { return v.squared() <= 3*limit*limit*(1+1e-9) }

func isOne(squaredLength float64) bool { return math.Abs(squaredLength-1) < 1e-4 }

func (p *Pose) valid() bool {
	q := &p.Rotation
	return p.Position.within(furthest) && isOne(q.X*q.X+q.Y*q.Y+q.Z*q.Z+q.W*q.W)
}

func (v Vec) native() C.sf_vec   { return *(*C.sf_vec)(unsafe.Pointer(&v)) }
func (p Pose) native() C.sf_pose { return *(*C.sf_pose)(unsafe.Pointer(&p)) }

func vecOf(v C.sf_vec) Vec { return Vec{float64(v.x), float64(v.y), float64(v.z)} }

// nativeSlice passes a slice of Go structs as their C twins.
func nativeSlice[C, G any](s []G) *C { return (*C)(unsafe.Pointer(unsafe.SliceData(s))) }

// The build fails here if a struct and its C twin differ in size.
var (
	_ [unsafe.Sizeof(Motion{})]byte   = [C.sizeof_sf_motion]byte{}
	_ [unsafe.Sizeof(Manifold{})]byte = [C.sizeof_sf_manifold]byte{}
	_ [unsafe.Sizeof(Row{})]byte      = [C.sizeof_sf_row]byte{}
	_ [unsafe.Sizeof(Island{})]byte   = [C.sizeof_sf_island]byte{}
	_ [unsafe.Sizeof(Tuning{})]byte   = [C.sizeof_sf_tuning]byte{}
)
