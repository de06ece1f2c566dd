package scenery

import (
	"cmp"
	"slices"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// maxLights bounds what each pixel costs.
const maxLights = 8

func daylight(look *scenedoc.Look) []core.INode {
	ambientColor, sunColor, toSun := colorOf(look.Ambient.Color), colorOf(look.Sun.Color), sunDirection(look)
	sun := light.NewDirectional(&sunColor, float32(look.Sun.Intensity))
	sun.SetPositionVec(&toSun)
	return []core.INode{light.NewAmbient(&ambientColor, float32(look.Ambient.Intensity)), sun}
}

func sunDirection(look *scenedoc.Look) math32.Vector3 {
	if look.Sun.Direction.Len() == 0 {
		return math32.Vector3{Y: 1}
	}
	return vectorOf(look.Sun.Direction.Normalize())
}

// lamps lends a fixed number of lights to the nearest nodes that want one. Any
// change in the number would make the renderer compile its shaders again.
type lamps struct {
	all    []lamp
	lights []*light.Point
}

type lamp struct {
	*livescene.Entity
	at       math32.Vector3
	distance float32
}

func (l *lamps) note(e *livescene.Entity) {
	if e.Doc.Light != nil {
		l.all = append(l.all, lamp{Entity: e})
	}
}

func (l *lamps) makeLights() []*light.Point {
	for range min(len(l.all), maxLights) {
		point := light.NewPoint(&math32.Color{}, 0)
		point.SetLinearDecay(0)
		l.lights = append(l.lights, point)
	}
	return l.lights
}

func (l *lamps) update(eye math32.Vector3) {
	for i := range l.all {
		one := &l.all[i]
		one.at, one.distance = placeOf(one.Node), math32.Infinity
		if one.InScene() {
			one.distance = one.at.DistanceTo(&eye)
		}
	}
	slices.SortFunc(l.all, func(a, b lamp) int { return cmp.Compare(a.distance, b.distance) })
	for i, point := range l.lights {
		one := &l.all[i]
		wanted := one.Doc.Light
		color := colorOf(wanted.Color)
		point.SetPositionVec(&one.at)
		point.SetColor(&color)
		point.SetQuadraticDecay(float32(9 / (wanted.Range * wanted.Range))) // 1/(1+9) at its range
		point.SetIntensity(float32(wanted.Intensity))
		if !one.InScene() {
			point.SetIntensity(0)
		}
	}
}
