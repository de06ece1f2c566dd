package compressed

/*
#cgo LDFLAGS: -lmeshoptimizer
#include <meshoptimizer.h>
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"
)

func decodeMeshopt(dst, data []byte, stride int, mode, filter string) error {
	// The library asserts these rules, which would end the process.
	if len(dst) == 0 || len(data) == 0 || !fitsMode(mode, stride, len(dst)) || !fitsFilter(filter, mode, stride) {
		return fmt.Errorf("%d bytes in entries of %d do not fit mode %.20q and filter %.20q", len(dst), stride, mode, filter)
	}
	out, count, size := unsafe.Pointer(&dst[0]), C.size_t(len(dst)/stride), C.size_t(stride)
	in, length := (*C.uchar)(&data[0]), C.size_t(len(data))
	var status C.int
	switch mode {
	case "ATTRIBUTES":
		status = C.meshopt_decodeVertexBuffer(out, count, size, in, length)
	case "TRIANGLES":
		status = C.meshopt_decodeIndexBuffer(out, count, size, in, length)
	case "INDICES":
		status = C.meshopt_decodeIndexSequence(out, count, size, in, length)
	}
	if status != 0 {
		return errors.New("its data is cut off, or is not in the extension's encoding")
	}
	switch filter {
	case "OCTAHEDRAL":
		C.meshopt_decodeFilterOct(out, count, size)
	case "QUATERNION":
		C.meshopt_decodeFilterQuat(out, count, size)
	case "EXPONENTIAL":
		C.meshopt_decodeFilterExp(out, count, size)
	}
	return nil
}

func fitsMode(mode string, stride, bytes int) bool {
	switch mode {
	case "ATTRIBUTES":
		return stride > 0 && stride <= 256 && stride%4 == 0
	case "TRIANGLES":
		return (stride == 2 || stride == 4) && bytes%(3*stride) == 0
	case "INDICES":
		return stride == 2 || stride == 4
	}
	return false
}

func fitsFilter(filter, mode string, stride int) bool {
	switch filter {
	case "", "NONE":
		return true
	case "OCTAHEDRAL":
		return mode == "ATTRIBUTES" && (stride == 4 || stride == 8)
	case "QUATERNION":
		return mode == "ATTRIBUTES" && stride == 8
	case "EXPONENTIAL":
		return mode == "ATTRIBUTES"
	}
	return false
}
