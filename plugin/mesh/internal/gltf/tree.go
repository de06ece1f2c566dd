package gltf

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

const (
	none = -1
	// maxDepth keeps the recursion of a scene graph, g3n's for one, shallow.
	maxDepth = 1000
)

// readTree lays out the nodes of the document's scene, parents first.
func (r *reader) readTree() error {
	parents, err := r.parents()
	if err != nil {
		return err
	}
	roots, err := r.roots(parents)
	if err != nil {
		return err
	}
	r.placed = make([]int, len(parents))
	for i := range r.placed {
		r.placed[i] = none
	}
	r.model.Nodes = make([]mesh.Node, 0, len(parents))
	for _, root := range roots {
		if err := r.place(root, none, 1); err != nil {
			return err
		}
	}
	return nil
}

// parents returns each node's parent, if the nodes form trees.
func (r *reader) parents() ([]int, error) {
	parents := make([]int, len(r.doc.Nodes))
	for i := range parents {
		parents[i] = none
	}
	for i, node := range r.doc.Nodes {
		if node == nil {
			return nil, damaged("node %d is null", i)
		}
		for _, child := range node.Children {
			if _, err := entry(r.doc.Nodes, child, "node"); err != nil {
				return nil, err
			}
			if parents[child] != none {
				return nil, damaged("node %d is a child twice, of nodes %d and %d, so the nodes share a branch or form a cycle", child, parents[child], i)
			}
			parents[child] = i
		}
	}
	reachedFrom := make([]int, len(parents)) // counted from 1
	for start := range parents {
		at := start
		for ; at != none && reachedFrom[at] == 0; at = parents[at] {
			reachedFrom[at] = start + 1
		}
		if at != none && reachedFrom[at] == start+1 {
			return nil, damaged("its nodes form a cycle: node %d is inside itself", at)
		}
	}
	return parents, nil
}

// roots returns the top nodes of the default scene, or of the first, or of a
// document that has no scenes.
func (r *reader) roots(parents []int) (roots []int, err error) {
	if len(r.doc.Scenes) == 0 {
		for i, parent := range parents {
			if parent == none {
				roots = append(roots, i)
			}
		}
		return roots, nil
	}
	index := 0
	if r.doc.Scene != nil {
		index = *r.doc.Scene
	}
	scene, err := entry(r.doc.Scenes, index, "scene")
	if err != nil {
		return nil, err
	}
	listed := map[int]bool{}
	for _, node := range scene.Nodes {
		if _, err := entry(r.doc.Nodes, node, "node"); err != nil {
			return nil, err
		}
		listed[node] = true
	}
	for _, node := range scene.Nodes {
		if !listed[parents[node]] { // some exporters list the children too
			roots = append(roots, node)
		}
	}
	return roots, nil
}

func (r *reader) place(index, parent, depth int) error {
	if r.placed[index] != none {
		return nil
	}
	if depth > maxDepth {
		return fmt.Errorf("its nodes are nested past the limit of %d deep: flatten the hierarchy", maxDepth)
	}
	source := r.doc.Nodes[index]
	node := mesh.Node{
		Name: source.Name, Parent: parent,
		Position: source.Translation, Rotation: rotation(source.Rotation), Scale: source.Scale,
	}
	shown := struct{ Visible bool }{true}
	extension(source.Extensions, visibility, &shown)
	node.Hidden = !shown.Visible
	if matrix := mgl64.Mat4(source.MatrixOrDefault()); matrix != mgl64.Ident4() {
		node.Matrix = &matrix
	}
	if !finite(source.Matrix[:]...) || !finite(source.Translation[:]...) || !finite(source.Rotation[:]...) || !finite(source.Scale[:]...) {
		return damaged("the transform of node %d is out of range", index)
	}
	r.placed[index] = len(r.model.Nodes)
	r.model.Nodes, r.source = append(r.model.Nodes, node), append(r.source, index)
	for _, child := range source.Children {
		if err := r.place(child, r.placed[index], depth+1); err != nil {
			return err
		}
	}
	return nil
}

func rotation(xyzw [4]float64) mgl64.Quat { return mgl64.Vec4(xyzw).Quat().Normalize() }

// checkSize counts what the scene shows from the document alone, so that a few
// bytes that show one mesh a million times are refused before any is read.
func (r *reader) checkSize() error {
	var perMesh map[int]float64 // floats cannot overflow
	var triangles, parts float64
	for _, index := range r.source {
		node := r.doc.Nodes[index]
		if node.Mesh == nil {
			continue
		}
		each, err := once(&perMesh, *node.Mesh, r.countTriangles)
		if err != nil {
			return err
		}
		copies, err := r.copies(node)
		if err != nil {
			return err
		}
		triangles += each * float64(max(copies.count, 1))
		parts += float64(max(len(r.doc.Meshes[*node.Mesh].Primitives), 1)) * float64(max(copies.count, 1))
	}
	switch {
	case triangles > mesh.MaxTriangles:
		return fmt.Errorf("it shows %.0f triangles, instances included, past the limit of %d: simplify or split it", triangles, mesh.MaxTriangles)
	case parts > mesh.MaxNodes:
		return fmt.Errorf("it shows %.0f parts, instances included, past the limit of %d: join some objects", parts, mesh.MaxNodes)
	case triangles == 0:
		return errors.New("the model is empty: its scene shows no triangles; export it with its meshes")
	}
	return nil
}

// readParts gives each node its parts and skin.
func (r *reader) readParts() error {
	for i, index := range r.source {
		source := r.doc.Nodes[index]
		if source.Mesh == nil {
			continue
		}
		parts, err := r.partsOf(source)
		if err != nil {
			return err
		}
		copies, err := r.copies(source)
		if err != nil {
			return err
		}
		if copies.count > 0 {
			if err := r.addCopies(i, parts, copies); err != nil {
				return err
			}
			continue
		}
		r.model.Nodes[i].Parts = parts
		if source.Skin != nil {
			if r.model.Nodes[i].Skin, err = once(&r.skins, *source.Skin, r.readSkin); err != nil {
				return err
			}
		}
	}
	return nil
}

// copies is where a node shows its mesh, by the instancing extension.
type copies struct {
	count                     int
	position, rotation, scale *accessor
}

func (r *reader) copies(node *gltf.Node) (c copies, err error) {
	if node.Extensions[instancing] == nil {
		return c, nil
	}
	var lists struct{ Attributes gltf.PrimitiveAttributes }
	if !extension(node.Extensions, instancing, &lists) {
		return c, damaged("the %s of node %.60q cannot be read", instancing, node.Name)
	}
	a := attributes{reader: r, indices: lists.Attributes, count: none}
	c.position, c.rotation, c.scale = a.get("TRANSLATION", 3), a.get("ROTATION", 4), a.get("SCALE", 3)
	c.count = max(a.count, 0)
	return c, a.err
}

func (r *reader) addCopies(parent int, parts []*mesh.Part, c copies) error {
	for i := range c.count {
		position, turn, scale := mgl64.Vec4{}, mgl64.Vec4{0, 0, 0, 1}, mgl64.Vec4{1, 1, 1}
		if c.position != nil {
			position = c.position.at(i)
		}
		if c.rotation != nil {
			turn = c.rotation.at(i)
		}
		if c.scale != nil {
			scale = c.scale.at(i)
		}
		if !finite(position[:]...) || !finite(turn[:]...) || !finite(scale[:]...) {
			return damaged("instance %d of node %d has a transform that is not a number", i, r.source[parent])
		}
		r.model.Nodes = append(r.model.Nodes, mesh.Node{
			Parent: parent, Position: position.Vec3(), Rotation: rotation(turn), Scale: scale.Vec3(), Parts: parts,
		})
	}
	return nil
}
