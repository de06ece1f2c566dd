package scenedoc

import (
	"cmp"
	"maps"
	"math"
	"reflect"

	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// nodeChecker makes the checks that span several keys, or several nodes.
type nodeChecker struct {
	*reader
	doc                           *Document
	layers                        map[string]bool
	triangles, points, hullPoints int
	notedIdleBody                 bool
}

func (r *reader) checkNodes(d *Document) {
	c := nodeChecker{reader: r, doc: d, layers: map[string]bool{"default": true}}
	for n := range d.All() {
		if c.checkSize(n); r.full() || c.triangles > maxTriangles || c.points > maxPoints || c.hullPoints > maxHullPoints {
			break
		}
		c.checkLayers(n)
		c.checkParts(n)
		c.noteIdleBody(n)
		if n.Shape != nil && !n.Shape.flawed {
			c.checkShape(n.Shape)
		}
		if n.Controller != nil && !n.Controller.flawed {
			r.checkController(d, n.Controller.place, n.Controller)
		}
		if n.Joint != nil && !n.Joint.flawed {
			c.checkJoint(n)
		}
	}
	c.noteUnknownLayer()
	if d.Camera != nil && d.Camera.MinPitch > d.Camera.MaxPitch && !d.Camera.flawed {
		r.failIn(d.Camera.place, "minPitch.maxPitch", `"minPitch" is %g, which is over the "maxPitch" of %g`, d.Camera.MinPitch, d.Camera.MaxPitch)
	}
	if d.Camera != nil && d.Camera.Follow != "" {
		if n := r.lookUp(d, d.Camera.place, "follow", d.Camera.Follow); n != nil && n.Controller == nil && !n.flawed {
			r.failIn(d.Camera.place, "follow", `%q has no "controller"; the camera follows a character`, n.Name)
		}
	}
}

// lookUp returns the node that a key names, and reports if there is none.
func (r *reader) lookUp(d *Document, p place, key, name string) *Node {
	n := d.named[name]
	if n == nil && !d.unexpanded {
		r.failIn(p, key, "there is no node named %.60q%s", name, r.suggest(name, maps.Keys(d.named)))
	}
	return n
}

// checkSize counts every use of a mesh, since each is built at its own scale.
func (c *nodeChecker) checkSize(n *Node) {
	if n.Path != nil {
		c.points += len(n.Path.Points)
	}
	if n.Shape != nil {
		if m := c.doc.Mesh(n.Shape); m != nil {
			c.triangles, c.points = c.triangles+len(m.Triangles), c.points+len(m.Vertices)
		}
		if n.Shape.Type == "hull" {
			c.hullPoints += len(n.Shape.Vertices)
		}
	}
	if c.triangles > maxTriangles {
		c.failIn(n.place, "shape", "the scene's meshes, counted for each use, have more triangles than the limit of %d", maxTriangles)
	} else if c.points > maxPoints {
		c.failIn(n.place, "shape", "the scene's meshes, hulls and paths, counted for each use, have more points than the limit of %d", maxPoints)
	} else if c.hullPoints > maxHullPoints {
		c.failIn(n.place, "shape", "the scene's hulls, counted for each use, have more points than the limit of %d", maxHullPoints)
	}
}

func (c *nodeChecker) checkLayers(n *Node) {
	note := func(key, layer string) {
		if c.layers[layer] || layer == "" {
			return
		}
		if c.layers[layer] = true; len(c.layers) == maxLayers+1 {
			c.failIn(n.place, key, "%.60q is past the limit of %d layer names", layer, maxLayers)
		}
	}
	note("layer", n.Layer)
	for _, layer := range n.Ignores {
		note("ignores", layer)
	}
}

// BodyType returns "static", "kinematic" or "dynamic", or "" for a node with no body key.
func (n *Node) BodyType() string {
	if n.Body == nil {
		return ""
	}
	return n.Body.Type
}

// Moves reports whether the node is a kinematic or a dynamic body.
func (n *Node) Moves() bool { return n.Body != nil && n.Body.Type != "static" }

// checkParts reports keys that contradict each other, or that would do nothing.
func (c *nodeChecker) checkParts(n *Node) {
	unsure := n.Body != nil && n.Body.flawed
	for _, rule := range []struct {
		broken       bool
		key, problem string
	}{
		{min(math.Abs(n.Scale[0]), math.Abs(n.Scale[1]), math.Abs(n.Scale[2])) < 1e-6, "scale", "a scale of 0, or under 0.000001, flattens the node; give each axis a factor such as 1"},
		{n.Controller != nil && n.Body != nil, "body", `a character has a body of its own; remove "body", and set "mass" in "controller"`},
		{n.Controller != nil && n.Zone != nil, "zone", "a character cannot be a zone; remove one of the two"},
		{n.Controller == nil && n.Shape == nil && n.Voxels == nil && n.Body != nil && n.BodyType() != "kinematic", "body", `a body needs a "shape", unless it is kinematic`},
		{n.Voxels != nil && (n.Controller != nil || n.BodyType() == "dynamic"), "voxels", `voxels are fixed, or move with a "kinematic" body; they cannot be a character or dynamic`},
		{n.Controller == nil && n.Shape == nil && n.Zone != nil, "zone", `a zone needs a "shape"`},
		{n.Shape == nil && n.Surface != nil, "surface", `a surface needs a "shape" on the same node`},
		{n.Zone != nil && n.Surface != nil, "surface", "nothing stands on a zone; remove one of the two"},
		{n.Zone != nil && n.BodyType() == "dynamic", "zone", `nothing stops a zone, so it would fall for ever; make the body "kinematic", or the zone a child of it`},
		{n.Controller == nil && n.Wander != nil, "wander", `only a character wanders; add a "controller"`},
		{n.Path != nil && n.BodyType() != "kinematic" && !unsure, "path", `a path needs "body": {"type": "kinematic"}`},
		{n.Path != nil && !n.Path.flawed && len(n.Path.Points) < 2, "path.points", "a path needs two points or more"},
		{n.Joint != nil && n.BodyType() != "dynamic" && !unsure, "joint", `a joint needs "body": {"type": "dynamic"}`},
	} {
		if rule.broken {
			c.failIn(n.place, rule.key, "%s", rule.problem)
		}
	}
}

// noteIdleBody warns, once, of a body that is static but was plainly meant to move.
func (c *nodeChecker) noteIdleBody(n *Node) {
	b := n.Body
	if b == nil || c.notedIdleBody || n.Moves() {
		return
	}
	typed := b.given&c.format[reflect.TypeFor[Body]()].byName["type"].bit != 0
	switch driven := b.Velocity != (Vec{}) || b.Spin != (Vec{}); {
	case !typed && (driven || b.Mass != 1):
		c.doc.warn(`%s: the body has no "type", so it is static and its mass, velocity and spin do nothing`, c.pathOf(b.place))
	case driven:
		c.doc.warn(`%s: a static body's velocity and spin do nothing; make it "kinematic"`, c.pathOf(b.place))
	default:
		return
	}
	c.notedIdleBody = true
}

// noteUnknownLayer warns, once, of an ignored layer that no node is on.
func (c *nodeChecker) noteUnknownLayer() {
	used := map[string]bool{"default": true}
	for n := range c.doc.All() {
		used[cmp.Or(n.Layer, "default")] = true
	}
	for i := range c.doc.Script {
		if layer := c.doc.Script[i].Layer; layer != nil {
			used[layer.Name] = true
		}
	}
	warned := func(p place, ignores []string) bool {
		for _, layer := range ignores {
			if !used[cmp.Or(layer, "default")] {
				c.doc.warn("%s.ignores: no node is on the layer %.60q%s", c.pathOf(p), layer, c.suggest(layer, maps.Keys(used)))
				return true
			}
		}
		return false
	}
	for n := range c.doc.All() {
		if warned(n.place, n.Ignores) {
			return
		}
	}
	if camera := c.doc.Camera; camera != nil {
		warned(camera.place, camera.Ignores)
	}
}

func (r *reader) pathOf(p place) string { return r.root.Paths([]int{r.root.At(p.id).Offset()})[0] }

func (r *reader) checkShape(s *Shape) {
	switch {
	case s.Type == "capsule" && s.Height < 2*s.Radius:
		r.failIn(s.place, "height", "a capsule's height takes in both of its round ends; with a radius of %g it must be %g or more", s.Radius, 2*s.Radius)
	case s.Type == "hull" && len(s.Vertices) < 4:
		r.failIn(s.place, "vertices", `a hull needs 4 "vertices" or more, and has %d`, len(s.Vertices))
	case s.Type != "mesh":
	case s.File != "" && (s.Vertices != nil || s.Triangles != nil):
		r.failIn(s.place, "file", `give either "file", or "vertices" and "triangles"`)
	case s.File == "":
		r.checkMesh(s.place, s.Vertices, s.Triangles)
	}
}

func (r *reader) checkMesh(p place, vertices []Vec, triangles [][3]uint32) bool {
	if len(triangles) == 0 {
		r.failIn(p, "triangles", `the mesh is empty; give "vertices" and "triangles"`)
		return false
	}
	err := (&mesh.Mesh{Vertices: vertices, Triangles: triangles}).Validate()
	if err != nil {
		r.failIn(p, "triangles", "%v; indices count from 0", err)
	}
	return err == nil
}

// checkController reports at p what is wrong with a character's settings as a whole.
func (r *reader) checkController(d *Document, p place, c *Controller) {
	if c.Type == "" {
		k := r.format[reflect.TypeFor[Controller]()].byName["type"]
		r.failIn(p, "", `the key "type" is missing: %s`, wanted(k))
	}
	if c.StepHeight >= c.Height {
		r.failIn(p, "stepHeight", "stepHeight is %g and must be under height, which is %g", c.StepHeight, c.Height)
	}
	if c.Gravity != nil && c.GravityCenter != nil {
		r.failIn(p, "gravityCenter", `give either "gravity" or "gravityCenter"`)
	}
	if c.Type != "box" {
		return
	}
	if c.Gravity != nil || c.GravityCenter != nil {
		r.failIn(p, "gravity.gravityCenter", `a box needs +Y up and takes the scene's gravity; use the type "capsule"`)
	}
	if g := d.Gravity; g[0] != 0 || g[2] != 0 || g[1] > 0 {
		r.failIn(d.place, "gravity", `a box controller needs +Y up, with gravity along -Y as in [0, %g, 0]; or use the type "capsule"`, -math.Round(g.Len()*100)/100)
	}
}
