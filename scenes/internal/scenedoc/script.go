package scenedoc

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"
)

// TickOf returns how many ticks have run when an entry for the given time applies.
func (d *Document) TickOf(at float64) uint64 {
	const slack = 1e-9 // s
	return uint64(max(0, math.Ceil((at-slack)*d.TickRate)))
}

// nodeAction is a key of an entry that acts on a node, and what it can act on.
type nodeAction struct {
	given                         bool
	key                           string
	character, kinematic, dynamic bool
}

func (e *Entry) nodeActions() [20]nodeAction {
	return [...]nodeAction{
		{e.Controller != nil, "controller", true, false, false},
		{e.Face != nil, "face", true, false, false},
		{e.TurnToward != nil, "turnToward", true, false, false},
		{e.Move != nil, "move", true, false, false},
		{e.GoTo != nil, "goTo", true, false, false},
		{e.Call != nil, "call", true, false, false},
		{e.Jump != nil, "jump", true, false, false},
		{e.Crouch != nil, "crouch", true, false, false},
		{e.Sprint != nil, "sprint", true, false, false},
		{e.Fly != nil, "fly", true, false, false},
		{e.Drive != nil, "drive", true, false, false},
		{e.Teleport != nil, "teleport", true, true, true},
		{e.Velocity != nil, "velocity", false, true, true},
		{e.Spin != nil, "spin", false, true, true},
		{e.BodyType != nil, "bodyType", false, true, true},
		{e.Layer != nil, "layer", false, true, true},
		{e.MoveTo != nil, "moveTo", false, true, false},
		{e.Motor != nil, "motor", false, true, true},
		{e.Impulse != nil, "impulse", true, false, true},
		{e.Force != nil, "force", true, false, true},
	}
}

// ActsOnNode reports whether any of the entry's actions needs a node.
func (e *Entry) ActsOnNode() bool {
	actions := e.nodeActions()
	return e.Remove || slices.ContainsFunc(actions[:], func(a nodeAction) bool { return a.given })
}

// OnlyLooks reports whether the entry does nothing but move the camera.
func (e *Entry) OnlyLooks() bool {
	return *e == Entry{place: e.place, At: e.At, Look: e.Look, Distance: e.Distance}
}

// Unsuited yields the key of each action that cannot act on n, and what it needs.
func (e *Entry) Unsuited(n *Node) iter.Seq2[string, string] {
	return func(yield func(key, needs string) bool) {
		for _, a := range e.nodeActions() {
			suits := a.character && n.Controller != nil || a.kinematic && n.BodyType() == "kinematic" || a.dynamic && n.BodyType() == "dynamic" ||
				n.retyped && (a.kinematic || a.dynamic)
			if a.given && !suits && !yield(a.key, a.needs()) {
				return
			}
		}
	}
}

// scriptChecker follows a script in the order in which it applies.
type scriptChecker struct {
	*reader
	doc       *Document
	player    *Node
	snapshots map[string]bool
	settings  map[*Node]Controller // of the characters that the script has changed
}

// sortScript orders the entries by tick, and within a tick as they are. Entries
// are large, so it sorts their numbers and then moves each once.
func (d *Document) sortScript() {
	type rank struct {
		tick  uint64
		entry int
	}
	script, ranks := d.Script, make([]rank, len(d.Script))
	for i := range script {
		ranks[i] = rank{d.TickOf(script[i].At), i}
	}
	slices.SortFunc(ranks, func(a, b rank) int { return cmp.Or(cmp.Compare(a.tick, b.tick), a.entry-b.entry) })
	for start := range ranks {
		if ranks[start].entry == start {
			continue
		}
		first, to := script[start], start
		for from := ranks[to].entry; from != start; from = ranks[to].entry {
			script[to], ranks[to].entry = script[from], to
			to = from
		}
		script[to], ranks[to].entry = first, to
	}
}

// checkScript sorts the script and checks each entry against the scene.
func (r *reader) checkScript(d *Document) {
	d.sortScript()
	r.checkScriptWork(d)
	c := scriptChecker{r, d, d.Player(), map[string]bool{}, map[*Node]Controller{}}
	for i := range d.Script {
		if r.full() {
			return
		}
		c.checkEntry(&d.Script[i])
	}
}

func (c *scriptChecker) checkEntry(e *Entry) {
	if e.Restore != nil && !c.snapshots[*e.Restore] {
		c.failIn(e.place, "restore", "no earlier entry takes a snapshot named %.60q%s", *e.Restore, c.suggest(*e.Restore, maps.Keys(c.snapshots)))
	}
	if e.Snapshot != nil {
		c.snapshots[*e.Snapshot] = true
	}
	if e.Fill != nil && e.Fill.On != "" {
		c.gridOn(c.doc, e.Fill.place, e.Fill.On, e.Fill.Block)
	} else if e.Fill != nil && c.doc.assets.grid != nil {
		c.blockOf(c.doc, e.Fill.place, e.Fill.Block)
	}
	if (e.Look != nil || e.Distance != nil) && c.player == nil && c.faultCount == 0 {
		c.failIn(e.place, "look.distance", "there is no character for the camera to follow")
	}
	if s := e.Sweep; s != nil && s.Shape != nil && !s.Shape.flawed {
		if s.Shape.Type == "mesh" {
			c.failIn(s.Shape.place, "type", `only a convex shape can be swept; use a "hull"`)
		} else {
			c.checkShape(s.Shape)
		}
	}
	n := c.player
	if e.Node != "" {
		n = c.lookUp(c.doc, e.place, "node", e.Node)
	} else if e.Remove || n == nil && e.ActsOnNode() && !c.doc.unexpanded {
		c.failIn(e.place, "", `the key "node" is missing: name the node to act on`)
		return
	}
	if n != nil {
		c.checkActions(e, n)
	}
}

func (c *scriptChecker) checkActions(e *Entry, n *Node) {
	if n.flawed {
		return
	}
	n.retyped = n.retyped || e.BodyType != nil && n.Moves()
	if e.Motor != nil {
		c.checkMotor(e, n)
	}
	for key, needs := range e.Unsuited(n) {
		c.failIn(e.place, key, "%q does not act on %q; it needs %s", key, n.Name, needs)
	}
	if e.GoTo != nil && !e.GoTo.flawed {
		c.checkDestination(e, n)
	}
	if e.Controller != nil && !e.Controller.flawed && n.Controller != nil {
		settings, changed := c.settings[n]
		if !changed {
			settings = *n.Controller
		}
		settings = e.Controller.Over(settings)
		c.settings[n] = settings
		c.checkController(c.doc, e.Controller.place, &settings)
	}
}

func (c *scriptChecker) checkDestination(e *Entry, n *Node) {
	if (e.GoTo.Position == nil) == (e.GoTo.Node == "") {
		c.failIn(e.place, "goTo", "give either a point, as in [4, 0, 2], or the name of a character")
	} else if e.GoTo.Node != "" {
		switch target := c.lookUp(c.doc, e.place, "goTo", e.GoTo.Node); {
		case target == n:
			c.failIn(e.place, "goTo", "%q cannot follow itself", n.Name)
		case target != nil && !target.flawed && target.Controller == nil:
			c.failIn(e.place, "goTo", "%q is not a character, so it cannot be followed; give a point, as in [4, 0, 2]", target.Name)
		}
	}
}

func (a nodeAction) needs() string {
	switch {
	case !a.character && !a.dynamic:
		return "a kinematic body"
	case !a.character:
		return "a kinematic or dynamic body"
	case a.kinematic:
		return "a character, or a kinematic or dynamic body"
	case a.dynamic:
		return "a character or a dynamic body"
	}
	return `a character, which is a node with a "controller"`
}

// Over returns base with the keys that c gives. A controller that was made in
// Go gives those that are not zero.
func (c Controller) Over(base Controller) Controller {
	from, to := reflect.ValueOf(c), reflect.ValueOf(&base).Elem()
	for _, k := range theFormat()[from.Type()].keys {
		if field := from.FieldByIndex(k.index); c.given&k.bit != 0 || c.given == 0 && c.id == 0 && !field.IsZero() {
			to.FieldByIndex(k.index).Set(field)
		}
	}
	// One kind of gravity replaces the other.
	if c.Gravity == nil && c.GravityCenter != nil {
		base.Gravity = nil
	}
	if c.GravityCenter == nil && c.Gravity != nil {
		base.GravityCenter = nil
	}
	return base
}

// Since returns c with only the keys given in which it differs from earlier,
// and whether there are any.
func (c Controller) Since(earlier Controller) (Controller, bool) {
	now, then := reflect.ValueOf(c), reflect.ValueOf(earlier)
	c.place = place{}
	for _, k := range theFormat()[now.Type()].keys {
		if !now.FieldByIndex(k.index).Equal(then.FieldByIndex(k.index)) {
			c.given |= k.bit
		}
	}
	return c, c.given != 0
}
