package sim

import (
	"math"
	"sort"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// Path is a loop of straight legs, with a pause at each corner. It never changes.
type Path struct {
	points   []geom.Vec
	arrivals []float64 // s
	speed    float64
	pause    float64
	duration float64
}

// NewPath needs two different points, a positive speed in m/s, and a pause in seconds.
func NewPath(points []geom.Vec, speed, pause float64) *Path {
	p := &Path{points: points, speed: speed, pause: pause}
	for i, point := range points {
		p.arrivals = append(p.arrivals, p.duration)
		p.duration += pause + points[(i+1)%len(points)].Sub(point).Len()/speed
	}
	return p
}

// At returns the place at a time within one round.
func (p *Path) At(time float64) geom.Vec {
	i := max(sort.SearchFloat64s(p.arrivals, time)-1, 0)
	from, to := p.points[i], p.points[(i+1)%len(p.points)]
	return from.Add(to.Sub(from).Capped(max(time-p.arrivals[i]-p.pause, 0) * p.speed))
}

// after returns a time dt later, within one round. It is negative on the way to the first point.
func (p *Path) after(time, dt float64) float64 {
	if time += dt; time > 0 {
		return math.Mod(time, p.duration)
	}
	return time
}
