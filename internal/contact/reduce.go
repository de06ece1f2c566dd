package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// candidate is a point on the body that may become one of a manifold's.
type candidate struct {
	at      geom.Vec
	gap     float64
	cluster int
	worth   float64 // from 0 to 1: a point with a gap bears only once the body has tipped
}

// cluster is the points that share a surface, and nearly a normal: that of the deepest.
type cluster struct {
	Surface
	normal geom.Vec
	gap    float64
	number int
}

// file puts the points from first on, which are those of one piece, in a cluster.
func (f *Finder) file(first, piece int, normal geom.Vec) {
	points := f.points[first:]
	if len(points) == 0 {
		return
	}
	c := f.clusterFor(normal, f.surfaceOf(piece))
	for i := range points {
		if points[i].cluster = c.number; points[i].gap < c.gap {
			c.normal, c.gap = normal, points[i].gap
		}
	}
}

func (f *Finder) clusterFor(normal geom.Vec, surface Surface) *cluster {
	full := len(f.clusters) == mostClusters
	best, closest := -1, sameNormal
	if full {
		closest = -2
	}
	for i := range f.clusters {
		if cos := f.clusters[i].normal.Dot(normal); cos > closest && (full || f.clusters[i].Surface == surface) {
			best, closest = i, cos
		}
	}
	if best < 0 {
		best, f.clusters = len(f.clusters), append(f.clusters, cluster{surface, normal, math.Inf(1), len(f.clusters)})
	}
	return &f.clusters[best]
}

// AppendManifolds appends a manifold for each cluster, with arms from the body's centre of mass, along the other's axes.
func (f *Finder) AppendManifolds(dst []Manifold, center geom.Vec, axes *geom.Basis) []Manifold {
	if len(f.clusters) > MostManifolds {
		slices.SortStableFunc(f.clusters, func(a, b cluster) int { return cmp.Compare(a.gap, b.gap) })
		f.clusters = f.clusters[:MostManifolds]
	}
	for i := range f.clusters {
		c, points := &f.clusters[i], f.points
		if len(f.clusters) > 1 {
			f.group = f.group[:0]
			for j := range f.points {
				if f.points[j].cluster == c.number {
					f.group = append(f.group, f.points[j])
				}
			}
			points = f.group
		}
		points = reduce(points, c.normal, c.gap)
		dst = append(dst, Manifold{})
		m := &dst[len(dst)-1]
		m.Normal, m.Surface, m.Count = axes.Local(c.normal), c.Surface, len(points)
		for j := range points {
			m.Points[j].Arm, m.Points[j].Gap = axes.Local(points[j].at.Sub(center)), points[j].gap
		}
	}
	return dst
}

// reduce keeps the four points that hold a body best: one of the deepest, the furthest
// from it, and then twice the one that adds most area.
func reduce(points []candidate, normal geom.Vec, deepest float64) []candidate {
	if len(points) <= 4 {
		return points
	}
	// choose moves the best of the rest to a place, unless none adds anything.
	choose := func(place int, least float64, score func(*candidate) float64) bool {
		best := -1
		for i := place; i < len(points); i++ {
			if s := score(&points[i]); s > least {
				best, least = i, s
			}
		}
		if best >= 0 {
			points[place], points[best] = points[best], points[place]
		}
		return best >= 0
	}
	// Among equally deep points, the first is at a corner.
	const tilt = 1e-6
	origin := points[0].at
	choose(0, math.Inf(-1), func(p *candidate) float64 {
		p.worth = bearing / (bearing + p.gap - deepest)
		return p.at.Sub(origin).Dot(geom.Vec{X: 0.7 * tilt, Y: 0.5 * tilt, Z: 0.3 * tilt}) - p.gap
	})
	a := points[0].at
	if !choose(1, samePoint*samePoint, func(p *candidate) float64 { return p.at.Sub(a).Len2() * p.worth * p.worth }) {
		return points[:1]
	}
	b := points[1].at
	outAB := b.Sub(a).Cross(normal)
	least := samePoint * outAB.Len()
	if !choose(2, least, func(p *candidate) float64 { return math.Abs(p.at.Sub(a).Dot(outAB)) * p.worth }) {
		return points[:2]
	}
	c := points[2].at
	side := math.Copysign(1, -c.Sub(a).Dot(outAB))
	outAB, outBC, outCA := outAB.Scale(side), c.Sub(b).Cross(normal).Scale(side), a.Sub(c).Cross(normal).Scale(side)
	if !choose(3, least, func(p *candidate) float64 {
		return larger(p.at.Sub(a).Dot(outAB), larger(p.at.Sub(c).Dot(outBC), p.at.Sub(c).Dot(outCA))) * p.worth
	}) {
		return points[:3]
	}
	return points[:4]
}
