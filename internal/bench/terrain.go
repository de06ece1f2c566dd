package main

import "math"

type terrain string

const (
	terraces terrain = "voxels" // the hills in half-block steps
	meadow   terrain = "mesh"   // the hills as two triangles a square metre
)

var terrains = []terrain{terraces, meadow}

const (
	pillarEvery  = 16 // m
	pillarHeight = 4  // m
	wallHeight   = 30 // m
)

// hills is the height of the ground, in metres.
func hills(x, z float64) float64 {
	return 7 + 3*math.Sin(x/11) + 3*math.Cos(z/13)
}

func hasPillar(x, z int) bool {
	return x%pillarEvery == pillarEvery/2 && z%pillarEvery == pillarEvery/2
}

// scene returns a walled square of hills and pillars, from the origin to side metres.
func (t terrain) scene(side int) scene {
	s := scene{Version: 1}
	if t == terraces {
		s.Voxels = terraceVoxels(side)
	} else {
		s.Nodes = append([]node{meadowMesh(side)}, pillars(side)...)
	}
	end := float64(side)
	s.Nodes = append(s.Nodes,
		boxBetween(vec{-1, 0, 0}, vec{0, wallHeight, end}),
		boxBetween(vec{end, 0, 0}, vec{end + 1, wallHeight, end}),
		boxBetween(vec{0, 0, -1}, vec{end, wallHeight, 0}),
		boxBetween(vec{0, 0, end}, vec{end, wallHeight, end + 1}))
	return s
}

// terraceHalves is the height of a column, in half blocks.
func terraceHalves(x, z int) int {
	halves := int(math.Round(2 * hills(float64(x), float64(z))))
	if hasPillar(x, z) {
		halves += 2 * pillarHeight
	}
	return halves
}

// terraceVoxels makes one fill of each run of equal columns along Z.
func terraceVoxels(side int) *voxels {
	v := &voxels{Blocks: map[string]block{"stone": {Shape: "cube"}, "slab": {Shape: "slab"}}}
	for x := range side {
		for first := 0; first < side; {
			halves, last := terraceHalves(x, first), first
			for last+1 < side && terraceHalves(x, last+1) == halves {
				last++
			}
			top := halves / 2
			v.Fills = append(v.Fills, fill{Block: "stone", From: [3]int{x, -1, first}, To: [3]int{x, top - 1, last}})
			if halves%2 == 1 {
				v.Fills = append(v.Fills, fill{Block: "slab", From: [3]int{x, top, first}, To: [3]int{x, top, last}})
			}
			first = last + 1
		}
	}
	return v
}

func meadowMesh(side int) node {
	mesh := &shape{Type: "mesh"}
	row := side + 1
	for x := range row {
		for z := range row {
			millimetres := math.Round(1000 * hills(float64(x), float64(z)))
			mesh.Vertices = append(mesh.Vertices, vec{float64(x), millimetres / 1000, float64(z)})
			if i := x*row + z; x < side && z < side {
				mesh.Triangles = append(mesh.Triangles, [3]int{i, i + 1, i + row}, [3]int{i + 1, i + row + 1, i + row})
			}
		}
	}
	return node{Shape: mesh}
}

func pillars(side int) []node {
	var nodes []node
	for x := pillarEvery / 2.0; x < float64(side); x += pillarEvery {
		for z := pillarEvery / 2.0; z < float64(side); z += pillarEvery {
			nodes = append(nodes, boxBetween(vec{x, 0, z}, vec{x + 1, hills(x, z) + pillarHeight, z + 1}))
		}
	}
	return nodes
}

func boxBetween(low, high vec) node {
	box := node{Shape: &shape{Type: "box"}}
	for axis := range 3 {
		box.Position[axis] = (low[axis] + high[axis]) / 2
		box.Shape.Size[axis] = high[axis] - low[axis]
	}
	return box
}
