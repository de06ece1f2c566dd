package space

import "github.com/surefoot-go/surefoot/internal/geom"

// mergeFlat joins the neighbouring faces of a hull that lie in one plane.
// Bullet's rounding splits them, and a body rocks on half a face.
func mergeFlat(points []geom.Vec, faces [][]int32) (merged [][]int32) {
	const flat = 1 - 1e-8 // the cosine of 0.008°
	normals, owners := make([]geom.Vec, len(faces)), make(map[[2]int32]int)
	for f, face := range faces {
		for i, a := range face {
			b := face[(i+1)%len(face)]
			normals[f] = normals[f].Add(points[a].Sub(points[face[0]]).Cross(points[b].Sub(points[face[0]])))
			owners[[2]int32{a, b}] = f
		}
		normals[f] = normals[f].Unit()
	}
	group := make([]int, len(faces)) // the first face of each one's group, plus one
	for seed := range faces {
		if group[seed] != 0 {
			continue
		}
		group[seed] = seed + 1
		members, rim := [][]int32{faces[seed]}, [][2]int32{}
		for n := 0; n < len(members); n++ {
			for i, a := range members[n] {
				b := members[n][(i+1)%len(members[n])]
				if next := owners[[2]int32{b, a}]; group[next] == 0 && normals[next].Dot(normals[seed]) > flat {
					group[next], members = seed+1, append(members, faces[next])
				} else if group[next] != seed+1 {
					rim = append(rim, [2]int32{a, b})
				}
			}
		}
		if len(members) > 1 {
			if loop := loopOf(rim); loop != nil {
				members = [][]int32{loop}
			}
		}
		merged = append(merged, members...)
	}
	return merged
}

// loopOf returns the corners along some edges, or nil unless these form one loop.
func loopOf(edges [][2]int32) (loop []int32) {
	if len(edges) < 3 {
		return nil
	}
	next := make(map[int32]int32, len(edges))
	for _, e := range edges {
		next[e[0]] = e[1]
	}
	for at := edges[0][0]; ; {
		to, ok := next[at]
		if !ok {
			break
		}
		delete(next, at)
		loop, at = append(loop, at), to
	}
	if len(loop) != len(edges) {
		return nil
	}
	return loop
}
