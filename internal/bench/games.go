package main

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// A game is a whole scene of the kind that games have. Its characters are capsules with the default settings.
type game struct {
	name string
	// about describes it, with a place for its size.
	about         string
	size, seconds int
	build         func(l *level, size int)
}

var games = []game{
	{"doorway", "%s characters press toward a door 2 m wide", 500, 4, (*level).doorway},
	{"pit", "%s characters fall into a pit, four deep", 400, 4, (*level).pit},
	{"warehouse", "%s crates, with a runner for every ten", 1000, 4, (*level).warehouse},
	{"platforms", "%s turning platforms, half with a rider", 500, 4, (*level).platforms},
	{"props", "100 runners among %s static props", 10000, 4, (*level).props},
	{"fine_mesh", "25 runners on %s triangles a m²", 200, 4, (*level).fineMesh},
	{"pile", "%s crates fall into a bin", 300, 8, (*level).pile},
	{"stacks", "%s crates in stacks of ten", 500, 4, (*level).stacks},
	{"sleepers", "%s crates come to rest, and one is pushed", 3000, 8, (*level).sleepers},
	{"demolition", "%s crates, of which two a tick are removed", 1000, 3, (*level).demolition},
	{"crates_on_mesh", "100 crates drop on %s triangles a m²", 50, 3, (*level).cratesOnMesh},
	{"crates_on_voxels", "100 crates drop on %s columns a m²", 25, 3, (*level).cratesOnVoxels},
}

func (g game) scene(scale int, seed uint64) scene {
	l := level{scene: scene{Version: 1}, seconds: g.seconds, dice: rand.New(rand.NewPCG(seed, 0))}
	g.build(&l, g.size*scale)
	slices.SortStableFunc(l.Script, func(a, b entry) int { return cmp.Compare(a.At, b.At) })
	return l.scene
}

// level is a game's scene while it is built. No ground in one is lower than 0.
type level struct {
	scene
	seconds int
	dice    *rand.Rand
}

const crateSize = 0.8 // m

func (l *level) between(low, high float64) float64 { return low + (high-low)*l.dice.Float64() }

// scatter returns some points of a slightly uneven square grid at a height, in random order, and the square's side.
func (l *level) scatter(count int, spacing, y float64) (points []vec, side float64) {
	rows := int(math.Ceil(math.Sqrt(float64(count))))
	near := func(row int) float64 { return (float64(row)+0.5)*spacing + l.between(-0.05, 0.05) }
	for _, i := range l.dice.Perm(rows * rows)[:count] {
		points = append(points, vec{near(i / rows), y, near(i % rows)})
	}
	return points, float64(rows) * spacing
}

// floor lies under a square, and reaches a margin beyond it.
func (l *level) floor(side, margin float64) {
	l.Nodes = append(l.Nodes, boxBetween(vec{-margin, -1, -margin}, vec{side + margin, 0, side + margin}))
}

func (l *level) room(side float64) {
	l.floor(side, 10)
	l.Nodes = append(l.Nodes, walls(side)...)
}

// add gives a node a name, which it returns.
func (l *level) add(n node) string {
	n.Name = fmt.Sprint("n", len(l.Nodes))
	l.Nodes = append(l.Nodes, n)
	return n.Name
}

func (l *level) crate(at vec, size float64, rotation vec) string {
	return l.add(node{Position: at, Rotation: rotation, Shape: &shape{Type: "box", Size: vec{size, size, size}}, Body: &body{Type: "dynamic", Mass: 20}})
}

func (l *level) person(feet vec) string {
	return l.add(node{Position: feet, Controller: &controller{Type: "capsule"}})
}

func (l *level) runner(feet vec) {
	name := l.person(feet)
	for at := 0; at < l.seconds; at += turnEvery {
		sin, cos := math.Sincos(l.between(0, 2*math.Pi))
		l.Script = append(l.Script, entry{At: float64(at), Node: name, Move: vec{cos, 0, sin}})
	}
}

func (l *level) doorway(size int) {
	points, side := l.scatter(size, 1, 0)
	door := side / 2
	l.floor(side, 100)
	l.Nodes = append(l.Nodes, boxBetween(vec{side, 0, -50}, vec{side + 1, 4, door - 1}), boxBetween(vec{side, 0, door + 1}, vec{side + 1, 4, side + 50}))
	for _, p := range points {
		sin, cos := math.Sincos(math.Atan2(door-p[2], side+0.5-p[0]))
		l.Script = append(l.Script, entry{Node: l.person(p), Move: vec{cos, 0, sin}})
	}
}

// bin returns some points in layers over a walled square, which it builds. The lowest is at a height, and the rest a rise apart.
func (l *level) bin(count, layers int, spacing, lowest, rise float64) iter.Seq[vec] {
	return func(yield func(vec) bool) {
		for layer := range layers {
			points, side := l.scatter(count/layers, spacing, lowest+rise*float64(layer))
			if layer == 0 {
				l.room(side)
			}
			for _, p := range points {
				if !yield(p) {
					return
				}
			}
		}
	}
}

func (l *level) pit(size int) {
	for p := range l.bin(size, 4, 0.75, 0.5, 2.2) {
		l.runner(p)
	}
}

func (l *level) warehouse(size int) {
	points, side := l.scatter(size+size/10, 2, 0)
	l.room(side)
	for _, p := range points[:size] {
		l.crate(vec{p[0], crateSize / 2, p[2]}, crateSize, vec{})
	}
	for _, p := range points[size:] {
		l.runner(p)
	}
}

func (l *level) platforms(size int) {
	points, side := l.scatter(size, 8, 3)
	l.room(side)
	for _, p := range points {
		deck := l.add(node{Position: p, Shape: &shape{Type: "box", Size: vec{3, 0.2, 3}}, Body: &body{Type: "kinematic", Spin: vec{0, l.between(-30, 30), 0}}})
		way := vec{l.between(-0.8, 0.8), l.between(-0.8, 0.8), l.between(-0.8, 0.8)}
		for at := 0; at < l.seconds; at += turnEvery {
			l.Script = append(l.Script, entry{At: float64(at), Node: deck, Velocity: way})
			way = vec{-way[0], -way[1], -way[2]}
		}
	}
	for _, p := range points[:size/2] {
		l.person(vec{p[0], p[1] + 0.1, p[2]})
	}
}

func (l *level) props(size int) {
	shapes := []shape{{Type: "box", Size: vec{1, 1.2, 0.7}}, {Type: "cylinder", Radius: 0.3, Height: 3}, {Type: "sphere", Radius: 0.6}}
	points, side := l.scatter(size+100, 2.5, 0)
	l.room(side)
	for i, p := range points[:size] {
		l.Nodes = append(l.Nodes, node{Position: vec{p[0], 0.3, p[2]}, Rotation: vec{0, l.between(0, 90), 0}, Shape: &shapes[i%len(shapes)]})
	}
	for _, p := range points[size:] {
		l.runner(p)
	}
}

func (l *level) pile(size int) {
	for p := range l.bin(size, 10, 1.2, 1, 1.4) {
		l.crate(p, 0.65, vec{l.between(0, 90), l.between(0, 90), l.between(0, 90)})
	}
	l.person(vec{-5, 0, -5})
}

func (l *level) stacks(size int) {
	const high = 10
	points, side := l.scatter(size/high, 3, 0)
	l.floor(side, 20)
	for _, p := range points {
		for i := range high {
			l.crate(vec{p[0] + l.between(-0.02, 0.02), crateSize * (float64(i) + 0.5), p[2] + l.between(-0.02, 0.02)}, crateSize, vec{})
		}
	}
	l.person(vec{-15, 0, -15})
}

// yard stands crates apart on a floor, and returns their names.
func (l *level) yard(size int) (names []string) {
	points, side := l.scatter(size, 2, crateSize/2)
	l.floor(side, 20)
	for _, p := range points {
		names = append(names, l.crate(p, crateSize, vec{}))
	}
	return names
}

func (l *level) sleepers(size int) {
	l.yard(size)
	l.crate(vec{1, crateSize / 2, -5}, crateSize, vec{})
	l.Script = append(l.Script, entry{Node: l.person(vec{0, 0, -5}), Move: vec{0.3, 0, 0}})
}

func (l *level) demolition(size int) {
	for i, name := range l.yard(size)[:2*2*60] { // two in each tick of the last two seconds
		l.Script = append(l.Script, entry{At: 1 + float64(i/2)/60, Node: name, Remove: true})
	}
	l.person(vec{-5, 0, -5})
}

const moundsSide = 20 // m

// mounds is the height, in metres, of the ground of the scenes on fine terrain.
func mounds(x, z float64) float64 { return 2 + 0.8*math.Sin(x/3) + 0.8*math.Cos(z/4) }

// overMounds returns points that are spread over them, at a height above the ground.
func (l *level) overMounds(rows int, height float64) []vec {
	points, _ := l.scatter(rows*rows, moundsSide/float64(rows), 0)
	for i, p := range points {
		points[i][1] = mounds(p[0], p[2]) + height
	}
	return points
}

// meshMounds makes them of about so many triangles a square metre.
func (l *level) meshMounds(density int) {
	squares := math.Round(moundsSide * math.Sqrt(float64(density)/2))
	l.Nodes = append(walls(moundsSide), sheet(int(squares), moundsSide/squares, mounds))
}

func (l *level) fineMesh(size int) {
	l.meshMounds(size)
	for _, p := range l.overMounds(5, 0.6) {
		l.runner(p)
	}
}

func (l *level) dropCrates() {
	for _, p := range l.overMounds(10, 1) {
		l.crate(p, crateSize, vec{})
	}
	l.person(vec{10, 5, 10})
}

func (l *level) cratesOnMesh(size int) {
	l.meshMounds(size)
	l.dropCrates()
}

func (l *level) cratesOnVoxels(size int) {
	cells := math.Round(moundsSide * math.Sqrt(float64(size)))
	edge := moundsSide / cells
	l.Voxels = columns(int(cells), func(x, z int) int { return 2 * int(math.Round(mounds(edge*float64(x), edge*float64(z))/edge)) })
	l.Voxels.Size, l.Nodes = edge, walls(moundsSide)
	l.dropCrates()
}
