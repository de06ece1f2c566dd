package scenedoc

import (
	"math/rand/v2"
	"strconv"
)

func (n *Node) copyCount() int {
	if n.Copies == nil {
		return 1
	}
	// Each is at most 500,000, so the product fits.
	return max(1, n.Copies.Count[0]*n.Copies.Count[1]*n.Copies.Count[2])
}

// countNodes takes the nodes that expanding would make, times over, from room.
// It stops as soon as there is none, so it is quick for any nesting of prefabs.
func (r *reader) countNodes(nodes []Node, times, depth int, room *int) bool {
	for i := range nodes {
		n := &nodes[i]
		count := times * min(n.copyCount(), MaxNodes+1)
		if *room -= count; *room < 0 {
			r.failIn(n.place, "copies", tooManyNodes, MaxNodes)
			return false
		}
		if depth > maxNodeDepth {
			r.failIn(n.place, "", "nodes are nested deeper than the limit of %d", maxNodeDepth)
			return false
		}
		if !r.countNodes(n.Children, count, depth+1, room) {
			return false
		}
	}
	return true
}

// scope holds the nodes of the whole scene, of one use of a prefab or of one
// copy, by the names that they are written with.
type scope struct {
	outer *scope
	nodes map[string]*Node
	// prefix makes those names unique. Inside an unnamed node it cannot, so
	// they are known only here.
	prefix  string
	unnamed bool
}

func (s *scope) find(name string) *Node {
	for ; s != nil; s = s.outer {
		if n := s.nodes[name]; n != nil {
			return n
		}
	}
	return nil
}

// expansion makes every copy, and gives every use of a prefab its own children.
type expansion struct {
	*reader
	top    *scope // has every name in full
	joints map[*Node]*scope
}

// expandNodes replaces the document's nodes by their expansion and indexes them.
func (r *reader) expandNodes(d *Document) {
	if room := MaxNodes; !r.countNodes(d.Nodes, 1, 1, &room) {
		d.Nodes = nil
		d.unexpanded = true
		return
	}
	e := expansion{r, &scope{nodes: map[string]*Node{}}, map[*Node]*scope{}}
	d.Nodes = e.expand(d.Nodes, e.top)
	d.named = e.top.nodes
	for n := range d.All() {
		if within := e.joints[n]; within != nil {
			e.resolveJoint(n, within)
		}
	}
}

func (e *expansion) expand(nodes []Node, within *scope) []Node {
	total, inPlace := 0, within == e.top
	for i := range nodes {
		total += nodes[i].copyCount()
		inPlace = inPlace && nodes[i].Copies == nil
	}
	made := nodes
	if !inPlace && total > 0 {
		made = make([]Node, 0, total)
		for i := range nodes {
			made = appendCopies(made, &nodes[i])
		}
	}
	for i := range made {
		e.adopt(&made[i], within)
	}
	return made
}

// adopt names a node within a scope and expands its children.
func (e *expansion) adopt(n *Node, within *scope) {
	written := n.Name
	if n.shared = n.Copies != nil || within != e.top; within.unnamed {
		n.Name = ""
	} else if n.Name != "" {
		n.Name = within.prefix + n.Name
	}
	if len(n.Name) > maxName {
		e.failIn(n.place, "name", nameTooLong, n.Name, maxName)
		n.Name = ""
	}
	if e.register(e.top, n.Name, n) && within != e.top {
		e.register(within, written, n)
	}
	if n.Joint != nil && n.Joint.namesOthers() {
		e.joints[n] = within
	}
	if len(n.Children) > 0 && (n.borrowed || n.Copies != nil) {
		within = &scope{outer: within, prefix: n.Name + "/", unnamed: n.Name == ""}
	}
	n.Children = e.expand(n.Children, within)
}

func (e *expansion) register(in *scope, name string, n *Node) bool {
	if name == "" {
		return true
	}
	if in.nodes[name] != nil {
		e.failIn(n.place, "name", "the name %q is used twice; give each node its own", name)
		return false
	}
	if in.nodes == nil {
		in.nodes = map[string]*Node{}
	}
	in.nodes[name] = n
	return true
}

// appendCopies appends n, or its copies with X running fastest, then Z, then Y.
func appendCopies(nodes []Node, n *Node) []Node {
	c := n.Copies
	if c == nil || c.Count[0]*c.Count[1]*c.Count[2] == 0 {
		return append(nodes, *n)
	}
	dice := rand.NewPCG(uint64(c.Seed), 0)
	spread := func(most float64) float64 { return float64(most * (2*unit(dice.Uint64()) - 1)) }
	for i := range n.copyCount() {
		made := *n
		for axis, steps := range [3]int{i % c.Count[0], i / (c.Count[0] * c.Count[2]), i / c.Count[0] % c.Count[2]} {
			made.Position[axis] += float64(float64(steps)*c.Step[axis]) + spread(c.Jitter[axis])
		}
		made.Rotation[1] += spread(c.Turn)
		if n.Name != "" {
			made.Name = n.Name + "-" + strconv.Itoa(i+1)
		}
		if n.Path != nil {
			made.Path = n.Path.moved(made.Position.Sub(n.Position))
		}
		nodes = append(nodes, made)
	}
	return nodes
}

// unit turns random bits into a number from 0 up to 1.
func unit(bits uint64) float64 { return float64(bits>>11) / (1 << 53) }

func (p BodyPath) moved(by Vec) *BodyPath {
	p.Offset = p.Offset.Add(by)
	return &p
}
