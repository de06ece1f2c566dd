package livescene

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// GridOn returns the voxels of the node with a name, or nil, and for "" the scene's own.
func (s *Scene) GridOn(name string) *voxel.Grid {
	if name == "" {
		return s.grid
	}
	if e := s.named[name]; e != nil {
		return e.Grid
	}
	return nil
}

func (s *Scene) hasNodeGrids() bool {
	return slices.ContainsFunc(s.entities, func(e *Entity) bool { return e.Grid != nil })
}

// asWritten returns a node's voxels as the document has them.
func (s *Scene) asWritten(name string) *voxel.Grid { return s.doc.GridOf(s.doc.Node(name)) }

// noteOn notes a fill that the player has made on a node.
func (s *Scene) noteOn(f *scenedoc.Fill) error {
	if s.builtOn == nil {
		s.builtOn = map[string]*voxel.Grid{}
	}
	if s.builtOn[f.On] == nil {
		s.builtOn[f.On] = s.asWritten(f.On)
	}
	return f.Apply(s.builtOn[f.On], s.grid)
}

func (s *Scene) fillsOnNodes() (fills []scenedoc.Fill) {
	for _, name := range slices.Sorted(maps.Keys(s.builtOn)) {
		for _, f := range scenedoc.FillsBetween(s.asWritten(name), s.builtOn[name]) {
			f.On = name
			fills = append(fills, f)
		}
	}
	return fills
}

// savedAboard is what a saved game keeps of the nodes' grids, beside their cells.
type savedAboard []savedGrid

type savedGrid struct {
	node     string
	borrowed []string // blocks of the scene's
	built    []byte   // the player's fills, as a delta, if there are any
}

func (a *savedAboard) fields(v *fields.Visitor) {
	fields.List(v, (*[]savedGrid)(a), math.MaxUint16, func(g *savedGrid, v *fields.Visitor) {
		v.Text(&g.node, math.MaxInt)
		fields.List(v, &g.borrowed, math.MaxUint16, func(name *string, v *fields.Visitor) { v.Text(name, math.MaxInt) })
		v.Data(&g.built)
	})
}

func (s *Scene) saveAboard() *savedAboard {
	if !s.hasNodeGrids() {
		return nil
	}
	var saved savedAboard
	for _, e := range s.entities {
		if e.Grid == nil || e.Doc.Name == "" {
			continue
		}
		g, written := savedGrid{node: e.Doc.Name}, s.doc.GridOf(e.Doc)
		for id := written.BlockCount(); id < e.Grid.BlockCount(); id++ {
			name := e.Grid.Block(voxel.BlockID(id)).Name
			if _, lent := s.grid.Lookup(name); lent {
				g.borrowed = append(g.borrowed, name)
			}
		}
		if built := s.builtOn[g.node]; built != nil {
			g.built = blocks.Of(built).AppendDelta(nil, new(blocks.Of(written).Save()))
		}
		saved = append(saved, g)
	}
	return &saved
}

// readAboard returns the grids that the player has built on. The nodes' own grids learn the blocks that they lack.
func (s *Scene) readAboard(saved *savedAboard) (map[string]*voxel.Grid, error) {
	builtOn := map[string]*voxel.Grid{}
	for _, g := range *saved {
		built := s.asWritten(g.node)
		if built == nil {
			return nil, fmt.Errorf("it has voxels on %.60q, which has none in this scene", g.node)
		}
		for _, name := range g.borrowed {
			for _, grid := range []*voxel.Grid{built, s.GridOn(g.node)} {
				if _, err := scenedoc.Borrow(grid, s.grid, name); err != nil {
					return nil, err
				}
			}
		}
		if len(g.built) == 0 {
			continue
		}
		store := blocks.Of(built)
		delta, err := store.ReadDelta(g.built, new(store.Save()), builtMemory)
		if err != nil {
			return nil, err
		}
		store.ApplyDelta(delta)
		builtOn[g.node] = built
	}
	return builtOn, nil
}
