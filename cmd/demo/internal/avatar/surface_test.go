package avatar

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"
)

// shell is triangles that hang together once equal positions are welded.
type shell [][3]vertex

// shells returns those of a level of detail, the body first.
func shells(level detail) []shell {
	s := newSurface(level)
	parents := map[mgl32.Vec3]mgl32.Vec3{}
	root := func(index uint32) mgl32.Vec3 {
		at := s.vertices[index].position
		for next, ok := parents[at]; ok; next, ok = parents[at] {
			at = next
		}
		return at
	}
	for corners := range slices.Chunk(s.indices, 3) {
		for _, other := range corners[1:] {
			if a, b := root(corners[0]), root(other); a != b {
				parents[b] = a
			}
		}
	}
	found := map[mgl32.Vec3]shell{}
	for c := range slices.Chunk(s.indices, 3) {
		found[root(c[0])] = append(found[root(c[0])], [3]vertex{s.vertices[c[0]], s.vertices[c[1]], s.vertices[c[2]]})
	}
	return slices.SortedFunc(maps.Values(found), func(a, b shell) int { return cmp.Compare(len(b), len(a)) })
}

// welded returns one vertex for each position.
func (s shell) welded() map[mgl32.Vec3]vertex {
	all := map[mgl32.Vec3]vertex{}
	for _, triangle := range s {
		for _, v := range triangle {
			all[v.position] = v
		}
	}
	return all
}

// winding is 1 inside a shell that faces outward and 0 outside it: the solid
// angle of its triangles, in whole spheres.
func (s shell) winding(point mgl32.Vec3) int {
	var sum float32
	for _, t := range s {
		a, b, c := t[0].position.Sub(point).Normalize(), t[1].position.Sub(point).Normalize(), t[2].position.Sub(point).Normalize()
		sum += 2 * math32.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
	}
	return int(math.Round(float64(sum) / (4 * math.Pi)))
}

func TestTheBodyIsOnePiece(t *testing.T) {
	for level := range detailCount {
		all := shells(level)
		body := all[0].welded()
		for name, tip := range map[string]mgl32.Vec3{
			"crown": {0, figureHeight, 0}, "left hand": {armX, 0.7, 0}, "right hand": {-armX, 0.7, 0},
			"left sole": {legX, 0, 0.05}, "right sole": {-legX, 0, 0.05},
		} {
			if !slices.ContainsFunc(slices.Collect(maps.Keys(body)), func(at mgl32.Vec3) bool { return at.Sub(tip).Len() < 0.02 }) {
				t.Errorf("level %d: the body does not reach its %s", level, name)
			}
		}
		for _, accessory := range all[1:] {
			for at, v := range accessory.welded() {
				if in := v.influences[0]; in.weight != 1 || in.bone > head {
					t.Fatalf("level %d: a loose piece at %v bends, or is on a limb: %v", level, at, v.influences)
				}
			}
		}
	}
}

func TestEveryShellIsClosed(t *testing.T) {
	for level := range detailCount {
		for _, s := range shells(level) {
			edges := map[[2]mgl32.Vec3]int{}
			for _, triangle := range s {
				for i, v := range triangle {
					edges[[2]mgl32.Vec3{v.position, triangle[(i+1)%3].position}]++
				}
			}
			for e, along := range edges {
				if against := edges[[2]mgl32.Vec3{e[1], e[0]}]; along != 1 || against != 1 || e[0] == e[1] {
					t.Fatalf("level %d: %d triangles run along the edge %v, and %d against it", level, along, e, against)
				}
			}
			// A handle, or two sheets that touch at a vertex, would lower it.
			if euler := len(s.welded()) - len(edges)/2 + len(s); euler != 2 {
				t.Errorf("level %d: the shell at %v has Euler characteristic %d", level, s[0][0].position, euler)
			}
		}
	}
}

// It also fails where one part of the body lies inside another.
func TestNormalsPointOutward(t *testing.T) {
	for level := range detailCount {
		for _, s := range shells(level) {
			for at, v := range s.welded() {
				if !(math32.Abs(v.normal.Len()-1) < 1e-4) || s.winding(at.Add(v.normal.Mul(0.001))) != 0 {
					t.Errorf("level %d: the normal %v at %v does not lead outside", level, v.normal, at)
				}
			}
			for _, triangle := range s {
				a, b, c := triangle[0].position, triangle[1].position, triangle[2].position
				behind := a.Add(b).Add(c).Mul(1.0 / 3).Sub(b.Sub(a).Cross(c.Sub(a)).Normalize().Mul(0.0005))
				if s.winding(behind) != 1 {
					t.Errorf("level %d: the triangle at %v faces inward", level, behind)
				}
			}
		}
	}
}

func TestWeightsSumToOneAndAgreeAcrossSeams(t *testing.T) {
	for level := range detailCount {
		seen := map[mgl32.Vec3]vertex{}
		for _, v := range newSurface(level).vertices {
			var sum float32
			for _, in := range v.influences {
				if sum += in.weight; in.weight < 0 {
					t.Fatalf("level %d: %v has the weights %v", level, v.position, v.influences)
				}
			}
			if math32.Abs(sum-1) > 1e-5 {
				t.Fatalf("level %d: the weights of %v sum to %v", level, v.position, sum)
			}
			if twin, ok := seen[v.position]; ok && (twin.influences != v.influences || twin.normal != v.normal) {
				t.Fatalf("level %d: the seam between %v and %v would show", level, twin, v)
			}
			seen[v.position] = v
		}
	}
}

func TestSurfacesKeepToTheirBudgets(t *testing.T) {
	for level, most := range map[detail]int{far: 140, middle: 780, near: 3000} {
		if count := len(newSurface(level).indices) / 3; count > most {
			t.Errorf("level %d has %d triangles", level, count)
		}
	}
}
