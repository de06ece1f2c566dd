package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

func (r *reader) readSkin(index int) (*mesh.Skin, error) {
	source, err := entry(r.doc.Skins, index, "skin")
	if err != nil {
		return nil, err
	}
	const keysPerMatrix = 8 // as much memory
	if err := r.spend(keysPerMatrix * len(source.Joints)); err != nil {
		return nil, err
	}
	var binds *accessor
	if source.InverseBindMatrices != nil {
		if binds, err = r.accessor(*source.InverseBindMatrices, 16); err != nil {
			return nil, err
		}
		if binds.count < len(source.Joints) {
			return nil, damaged("skin %d has %d joints but %d matrices", index, len(source.Joints), binds.count)
		}
	}
	skin := &mesh.Skin{}
	for i, joint := range source.Joints {
		if joint < 0 || joint >= len(r.placed) || r.placed[joint] == none {
			return nil, damaged("skin %d uses node %d, which is not in the scene", index, joint)
		}
		bind := mgl64.Ident4()
		if binds != nil {
			binds.read(i, bind[:])
		}
		if !finite(bind[:]...) {
			return nil, damaged("a matrix of skin %d is not a number", index)
		}
		skin.Joints, skin.InverseBinds = append(skin.Joints, r.placed[joint]), append(skin.InverseBinds, bind)
	}
	return skin, nil
}

// influence is the pull of one joint on a vertex.
type influence struct{ joint, weight float64 }

// influences keeps the four strongest of up to eight joints of each used
// vertex, with weights that add up to 1. The second pair of lists may be nil.
func influences(used []uint32, joints, weights, moreJoints, moreWeights *accessor) ([][4]uint16, [][4]float32) {
	allJoints, allWeights := make([][4]uint16, len(used)), make([][4]float32, len(used))
	var pulls []influence
	for i, vertex := range used {
		pulls = appendInfluences(pulls[:0], joints, weights, int(vertex))
		if pulls = appendInfluences(pulls, moreJoints, moreWeights, int(vertex)); len(pulls) > 4 {
			slices.SortStableFunc(pulls, func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
			pulls = pulls[:4]
		}
		allWeights[i][0] = 1 // a vertex that nothing pulls follows the first joint
		var sum float64
		for _, pull := range pulls {
			sum += pull.weight
		}
		for k, pull := range pulls {
			allJoints[i][k], allWeights[i][k] = uint16(pull.joint), float32(pull.weight/sum)
		}
	}
	return allJoints, allWeights
}

func appendInfluences(dst []influence, joints, weights *accessor, vertex int) []influence {
	if joints == nil || weights == nil {
		return dst
	}
	which := joints.at(vertex)
	for k, weight := range weights.at(vertex) {
		if weight > 0 && finite(weight) && which[k] >= 0 {
			dst = append(dst, influence{min(which[k], math.MaxUint16), weight})
		}
	}
	return dst
}
