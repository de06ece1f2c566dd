package scenedoc

import (
	"maps"
	"reflect"

	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// prefabs are read when first used, since they may come later in the text.
type prefabs struct {
	texts map[string]jsontree.Value
	// nodes holds nil for a prefab that is being read.
	nodes map[string]*Node
	depth int
}

func (r *reader) indexPrefabs() {
	r.prefabs = prefabs{texts: map[string]jsontree.Value{}, nodes: map[string]*Node{}}
	table, found := r.root.Find("prefabs")
	if !found || table.Len() > r.format[reflect.TypeFor[Document]()].byName["prefabs"].most {
		return
	}
	for label, value := range table.Members() {
		name, _ := label.Text()
		if _, taken := r.prefabs.texts[name]; !taken {
			r.prefabs.texts[name] = value
		}
	}
}

// prefab returns the prefab that the text asks for at the given value.
func (r *reader) prefab(at jsontree.Value, name string) (_ Node, ok bool) {
	blank := r.format[nodeType].defaults.Interface().(Node)
	text, known := r.prefabs.texts[name]
	node, started := r.prefabs.nodes[name]
	switch {
	case !known:
		r.fail(at, `there is no prefab %.60q under "prefabs"%s`, name, r.suggest(name, maps.Keys(r.prefabs.texts)))
	case node != nil:
		return *node, true
	case started:
		r.fail(at, "the prefab %.60q contains itself; break the cycle", name)
	case r.prefabs.depth >= maxNodeDepth:
		r.fail(at, "prefabs are nested deeper than the limit of %d", maxNodeDepth)
	default:
		node, muted := new(blank), r.muted
		r.prefabs.nodes[name], r.muted = nil, false
		r.prefabs.depth++
		r.decode(text, nil, reflect.ValueOf(node).Elem())
		r.prefabs.depth--
		r.prefabs.nodes[name], r.muted = node, muted
		return *node, true
	}
	return blank, false
}

// inherit starts a node from the prefab that its text names, if any.
func (r *reader) inherit(from jsontree.Value, node *Node) {
	value, found := from.Find("prefab")
	if !found || value.Kind() != jsontree.String {
		return
	}
	name, _ := value.Text()
	base, ok := r.prefab(value, name)
	_, ownChildren := from.Find("children")
	*node = base
	node.borrowed, node.flawed = !ownChildren, base.flawed || !ok
}
