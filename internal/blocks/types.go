package blocks

import "github.com/surefoot-go/surefoot/internal/geom"

// Type is a kind of block.
type Type struct {
	// Name is unique in its store, or empty.
	Name string
	// Shape is what collides.
	Shape Shape
	// Grip, Slide and Belt are what a character feels underfoot; Belt is in m/s.
	Grip, Slide float64
	Belt        geom.Vec
	// Zone is zero for a solid block.
	Zone uint8
	// Passable blocks stop nothing, but queries can find them.
	Passable bool
	// Public is the definition as the user gave it.
	Public any
	parts  *[4]Parts
	key    uint64 // stands for the type in a digest
}

// TextureNames lists the built-in textures that a block may name.
func TextureNames() []string {
	return []string{
		"grass", "lawn", "dirt", "stone", "cobble", "sand", "planks", "log", "brick", "ice",
		"metal", "leaves", "conveyor", "crate", "ladder", "water", "glass", "tiles", "hazard",
	}
}

// Define adds a type and returns its number.
func (s *Store) Define(t Type) int {
	t.parts = new([4]Parts)
	for facing := range t.parts {
		t.parts[facing] = t.Shape.Parts(facing, s.Size)
	}
	t.key = keyOf(t.Name, len(s.Types))
	f := t.Shape.form
	switch {
	case t.Zone != 0:
		f = zone
	case t.Passable:
		f = passable
	}
	s.has[f] = true
	s.Types, s.forms = append(s.Types, t), append(s.forms, f)
	return len(s.Types) - 1
}

// TypeOf returns the type of a cell's value. An unloaded cell counts as air.
func (s *Store) TypeOf(value uint16) *Type {
	if value >= Unloaded {
		value = 0
	}
	return &s.Types[value>>FacingBits]
}

// HasZones reports whether any type is a zone.
func (s *Store) HasZones() bool { return s.has[zone] }

// HasPassable reports whether any type is passable.
func (s *Store) HasPassable() bool { return s.has[passable] }

// Kinds is a store's types at one moment, without its cells. Any goroutine may use it.
type Kinds struct {
	types []Type
	forms []form
}

// Kinds returns the types that are defined now.
func (s *State) Kinds() Kinds { return Kinds{s.Types, s.forms} }

// Len returns the number of types, air included.
func (k Kinds) Len() int { return len(k.types) }

// Within reports whether a store's types begin with these.
func (k Kinds) Within(s *State) bool {
	last := len(k.types) - 1
	return last < len(s.Types) && s.Types[last].parts == k.types[last].parts
}
