package vox

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

const maxDepth = 1000

// node is a transform, a group or a shape of the scene graph.
type node struct {
	transform
	hidden   bool
	layer    int
	children []int
	models   []int
	visiting bool
}

// instance is a model, and the transform from its cells to the grid's.
type instance struct {
	model *model
	transform
}

func (in *instance) cell(p vector) voxel.Cell {
	p = in.apply(p)
	return voxel.Cell{X: p[0], Y: p[1], Z: p[2]}
}

// readNode keeps only the first frame of whatever is animated.
func (f *file) readNode(kind string, in *cursor) (err error) {
	id := in.int()
	n := &node{transform: identity(), hidden: in.dictionary().hidden == "1", layer: -1}
	switch kind {
	case "nTRN":
		n.children = []int{in.int()}
		in.int() // reserved
		if n.layer = in.int(); in.count(4) > 0 {
			n.transform, err = readTransform(id, in.dictionary())
		}
	case "nGRP":
		count := in.count(4)
		if count > maxNodes {
			return errTooManyNodes()
		}
		for range count {
			n.children = append(n.children, in.int())
		}
	case "nSHP":
		if in.count(8) > 0 {
			n.models = []int{in.int()}
		}
	}
	if f.nodes[id] != nil {
		return damaged("node %d is there twice", id)
	}
	f.nodes[id] = n
	return err
}

func errTooManyNodes() error {
	return fmt.Errorf("its scene is past the limit of %d nodes, or of %d deep: join some models", maxNodes, maxDepth)
}

func readTransform(id int, frame dictionary) (transform, error) {
	t := identity()
	if frame.rotation != "" {
		// Two bits each give the column of the first two rows' one, then a bit for each row's sign.
		bits, err := strconv.Atoi(frame.rotation)
		first, second := bits&3, bits>>2&3
		if err != nil || first == 3 || second == 3 || first == second {
			return t, damaged("node %d has the rotation %.20q", id, frame.rotation)
		}
		t.axes = vector{first, second, 3 - first - second}
		t.signs = vector{1 - bits>>3&2, 1 - bits>>4&2, 1 - bits>>5&2}
	}
	if frame.translation == "" {
		return t, nil
	}
	words := strings.SplitN(strings.TrimSpace(frame.translation), " ", 3)
	for axis, word := range words {
		x, err := strconv.Atoi(word)
		if err != nil || len(words) != 3 || x < -voxel.MaxCoordinate || x > voxel.MaxCoordinate {
			return t, damaged("node %d is at %.40q, not at three whole numbers within the limit of ±%d", id, frame.translation, voxel.MaxCoordinate)
		}
		t.offset[axis] = x
	}
	return t, nil
}

// instances returns the visible models that have voxels, each in its place.
func (f *file) instances() ([]instance, error) {
	yUp := transform{axes: vector{0, 2, 1}, signs: vector{1, 1, -1}}
	w := walker{file: f}
	if len(f.nodes) > 0 {
		err := w.visit(0, yUp, 1)
		return w.found, err
	}
	models := f.models
	if f.isAnimation {
		models = models[:min(len(models), 1)]
	}
	for _, m := range models {
		w.add(m, yUp)
	}
	return w.found, nil
}

// walker goes through the scene graph, in which a branch may appear many times.
type walker struct {
	*file
	visits int
	found  []instance
}

func (w *walker) visit(id int, place transform, depth int) error {
	n := w.nodes[id]
	switch w.visits++; {
	case n == nil:
		return damaged("node %d is used but not there", id)
	case n.visiting:
		return damaged("its nodes form a cycle: node %d is inside itself", id)
	case w.visits > maxNodes || depth > maxDepth:
		return errTooManyNodes()
	case n.hidden || w.hiddenLayers[n.layer]:
		return nil
	}
	place = place.after(n.transform)
	for _, index := range n.models {
		if index < 0 || index >= len(w.models) {
			return damaged("model %d is used but not there", index)
		}
		w.add(w.models[index], place)
	}
	n.visiting = true
	for _, child := range n.children {
		if err := w.visit(child, place, depth+1); err != nil {
			return err
		}
	}
	n.visiting = false
	return nil
}

// add puts the corner at a model's middle, rounded down, at the place's origin.
func (w *walker) add(m *model, place transform) {
	if m.chunks == 0 {
		return
	}
	centre := identity()
	centre.offset = vector{-m.size[0] / 2, -m.size[1] / 2, -m.size[2] / 2}
	place = place.after(centre)
	// A cell is named by its low corner, which a flipped axis makes its high one.
	for axis := range place.offset {
		place.offset[axis] += min(place.signs[axis], 0)
	}
	w.found = append(w.found, instance{m, place})
}
