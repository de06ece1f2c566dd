package fade

import (
	"reflect"
	"slices"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
)

func covered(m *graphic.Mesh) bool {
	_, is := m.Materials()[0].IGraphic().(*cover)
	return is
}

func TestAVeilTouchesOnlyItsTreeAndLeavesNoTrace(t *testing.T) {
	shared, root := material.NewStandard(&math32.Color{R: 1}), core.NewNode()
	body, sword, other := graphic.NewMesh(geometry.NewCube(1), nil), graphic.NewMesh(geometry.NewCube(1), shared), graphic.NewMesh(geometry.NewCube(1), shared)
	body.AddMaterial(shared, 0, 6)
	body.AddMaterial(shared, 6, 30)
	body.SetRenderOrder(3)
	root.Add(body).Add(other)
	body.Add(sword)
	before := slices.Clone(body.Materials())

	var first, second Veil
	for range 3 {
		first.Cover(root, other.GetNode(), 0.5)
		second.Cover(body, nil, 0.25)
	}
	if !covered(body) || !covered(sword) || covered(other) || sword.GetMaterial(0) != material.IMaterial(shared) || shared.Transparent() {
		t.Errorf("covered: the body %v, its sword %v, the other %v", covered(body), covered(sword), covered(other))
	}
	if start := reflect.ValueOf(body.Materials()[1]).FieldByName("start").Int(); start != 6 {
		t.Errorf("the second draw starts at %d", start)
	}
	body.Remove(sword)
	if first.Cover(root, nil, 0.5); covered(sword) {
		t.Error("a dropped sword stays faint")
	}
	first.Cover(root, nil, 1)
	if second.Lift(); !slices.Equal(body.Materials(), before) || body.RenderOrder() != 3 {
		t.Errorf("the body is left with other draws, or the order %d", body.RenderOrder())
	}
}

func TestAlphaIsThinnedForOneDrawOnly(t *testing.T) {
	standard, physical := material.NewStandard(&math32.Color{R: 1}), material.NewPhysical()
	standard.SetOpacity(0.5)
	physical.SetBaseColorFactor(&math32.Color4{G: 1, A: 0.5})
	data := func(m any) reflect.Value { return reflect.ValueOf(m).Elem().FieldByName("udata") }
	for m, alpha := range map[material.IMaterial]func() float64{
		standard: func() float64 { return data(standard).FieldByName("opacity").Float() },
		physical: func() float64 { return data(physical).FieldByName("baseColorFactor").FieldByName("A").Float() },
	} {
		var during float64
		if thinned(m, 0.25, func() { during = alpha() }); during != 0.125 || alpha() != 0.5 {
			t.Errorf("%T has an alpha of %v in the draw and %v after it", m, during, alpha())
		}
	}
}
