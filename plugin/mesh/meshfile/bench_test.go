package meshfile_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/surefoot-go/surefoot/plugin/mesh/meshfile"
)

// hills is a square of rolling ground: position, normal and UV for each vertex.
func hills(triangles int) (vertices [][8]float32, indices []uint32) {
	side := uint32(math.Ceil(math.Sqrt(float64(triangles) / 2)))
	for x := range side + 1 {
		for z := range side + 1 {
			sin, cos := math.Sincos(float64(x+2*z) / 9)
			vertices = append(vertices, [8]float32{float32(x), float32(sin), float32(z), float32(cos) / 9, 1, float32(cos) / 4, float32(x) / 8, float32(z) / 8})
			if at := x*(side+1) + z; x < side && z < side {
				indices = append(indices, at, at+1, at+side+1, at+1, at+side+2, at+side+1)
			}
		}
	}
	return vertices, indices
}

func hillsOBJ(triangles int) string {
	vertices, indices := hills(triangles)
	var text strings.Builder
	for _, v := range vertices {
		fmt.Fprintf(&text, "v %f %f %f\nvn %.4f %.4f %.4f\nvt %f %f\n", v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7])
	}
	for i := 0; i < len(indices); i += 3 {
		fmt.Fprintf(&text, "f %d/%[1]d/%[1]d %d/%[2]d/%[2]d %d/%[3]d/%[3]d\n", indices[i]+1, indices[i+1]+1, indices[i+2]+1)
	}
	return text.String()
}

func hillsGLB(triangles int) string {
	vertices, indices := hills(triangles)
	return glb(fmt.Sprintf(`{"buffers":[{"byteLength":%[5]d}],"nodes":[{"mesh":0}],
"bufferViews":[{"byteLength":%[1]d,"byteStride":32},{"byteOffset":%[1]d,"byteLength":%d}],
"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":%d},
{"bufferView":0,"byteOffset":12,"componentType":5126,"type":"VEC3","count":%[3]d},
{"bufferView":1,"componentType":5125,"type":"SCALAR","count":%d}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1},"indices":2}]}]}`,
		32*len(vertices), 4*len(indices), len(vertices), len(indices), 32*len(vertices)+4*len(indices)), pack(vertices, indices))
}

func manyNodes(count int) string {
	nodes := strings.Repeat(`{"mesh":0,"name":"crate","translation":[1.5,2.5,3.5]},`, count-1)
	return glb(square(oneNode, `"nodes":[`+nodes+`{"mesh":0}]`), squareBuffer())
}

// BenchmarkLoad times a file from memory to its collision mesh.
func BenchmarkLoad(b *testing.B) {
	for _, kind := range []struct {
		name  string
		write func(int) string
		size  int
	}{{"triangles.obj", hillsOBJ, 100_000}, {"triangles.glb", hillsGLB, 100_000}, {"nodes.glb", manyNodes, 10_000}} {
		for _, size := range []int{kind.size, 10 * kind.size} {
			b.Run(fmt.Sprint(size, "-", kind.name), func(b *testing.B) {
				fsys := folder(kind.name, kind.write(size))
				b.ReportAllocs()
				for b.Loop() {
					model, err := meshfile.Load(fsys, kind.name)
					if err == nil {
						_, err = model.Mesh()
					}
					if err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(len(fsys[kind.name].Data))/1e6, "file-MB")
			})
		}
	}
}

// BenchmarkLibraryDecoder times what qmuntal/gltf's own decoder and accessors
// would add to BenchmarkLoad, were the reader built on them.
func BenchmarkLibraryDecoder(b *testing.B) {
	file := hillsGLB(1_000_000)
	b.ReportAllocs()
	for b.Loop() {
		var doc gltf.Document
		if err := gltf.NewDecoder(strings.NewReader(file)).Decode(&doc); err != nil {
			b.Fatal(err)
		}
		for _, accessor := range doc.Accessors {
			if _, err := modeler.ReadAccessor(&doc, accessor, nil); err != nil {
				b.Fatal(err)
			}
		}
	}
}
