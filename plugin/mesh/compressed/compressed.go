// Package compressed lets package meshfile read glTF that is compressed with
// KHR_draco_mesh_compression or EXT_meshopt_compression.
//
// It links the Draco and meshoptimizer libraries through cgo, which a program
// that does not import it is spared. See [Decoders].
package compressed

import (
	"github.com/surefoot-go/surefoot/plugin/mesh/internal/codec"
	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
)

// Decoders returns the value for a [meshfile.Loader]'s field of that name. It
// holds no state, so any number of loaders and goroutines may share it.
func Decoders() meshfile.Decoders {
	return meshfile.Decoders(codec.Seal(codec.Decoders{Draco: decodeDraco, Meshopt: decodeMeshopt}))
}
