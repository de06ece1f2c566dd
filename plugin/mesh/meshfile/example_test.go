package meshfile_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
)

func ExampleLoad() {
	// Any file system will do, such as os.DirFS("assets") or an embed.FS.
	assets := fstest.MapFS{"floor.obj": {Data: []byte("v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n")}}

	level, err := meshfile.Load(assets, "floor.obj")
	if err != nil {
		log.Fatal(err)
	}
	solid, err := level.Mesh()
	if err != nil {
		log.Fatal(err)
	}
	_, high := solid.Bounds()
	fmt.Println(len(solid.Triangles), high)
	// Output: 2 [4 0 4]
}
