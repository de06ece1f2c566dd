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
		s.Voxels = columns(side, terraceHalves)
	} else {
		s.Nodes = append([]node{sheet(side, 1, hills)}, pillars(side)...)
	}
	s.Nodes = append(s.Nodes, walls(float64(side))...)
	return s
}

// walls enclose the square from the origin to side metres.
func walls(side float64) []node {
	return []node{
		boxBetween(vec{-1, 0, 0}, vec{0, wallHeight, side}),
		boxBetween(vec{side, 0, 0}, vec{side + 1, wallHeight, side}),
		boxBetween(vec{0, 0, -1}, vec{side, wallHeight, 0}),
		boxBetween(vec{0, 0, side}, vec{side, wallHeight, side + 1}),
	}
}

// terraceHalves is the height of a column, in half blocks.
func terraceHalves(x, z int) int {
	halves := int(math.Round(2 * hills(float64(x), float64(z))))
	if hasPillar(x, z) {
		halves += 2 * pillarHeight
	}
	return halves
}

// columns makes a square of columns, whose heights are in half blocks, with one fill for each run of equal ones along Z.
func columns(side int, height func(x, z int) int) *voxels {
	v := &voxels{Blocks: map[string]block{"stone": {Shape: "cube"}, "slab": {Shape: "slab"}}}
	for x := range side {
		for first := 0; first < side; {
			halves, last := height(x, first), first
			for last+1 < side && height(x, last+1) == halves {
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

// sheet makes a mesh of side × side squares with an edge in metres, each of two triangles.
func sheet(side int, edge float64, height func(x, z float64) float64) node {
	mesh := &shape{Type: "mesh"}
	row := side + 1
	for x := range row {
		for z := range row {
			millimetres := math.Round(1000 * height(edge*float64(x), edge*float64(z)))
			mesh.Vertices = append(mesh.Vertices, vec{edge * float64(x), millimetres / 1000, edge * float64(z)})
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
