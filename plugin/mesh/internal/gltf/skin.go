package gltf

import (
	"cmp"
	"fmt"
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

// influences keeps the four strongest joints of each used vertex, from however
// many sets, with weights that add up to 1.
func (r *reader) influences(a *attributes, used []uint32) ([][4]uint16, [][4]float32, error) {
	var sets [][2]*accessor
	for {
		joints, weights := a.get(fmt.Sprint("JOINTS_", len(sets)), 4), a.get(fmt.Sprint("WEIGHTS_", len(sets)), 4)
		if joints == nil || weights == nil {
			break
		}
		sets = append(sets, [2]*accessor{joints, weights})
	}
	if len(sets) == 0 {
		return nil, nil, nil
	}
	if err := r.spend((len(sets) - 1) * len(used)); err != nil {
		return nil, nil, err
	}
	allJoints, allWeights := make([][4]uint16, len(used)), make([][4]float32, len(used))
	var pulls []influence
	for i, vertex := range used {
		pulls = pulls[:0]
		for _, set := range sets {
			pulls = appendInfluences(pulls, set[0], set[1], int(vertex))
		}
		if len(pulls) > 4 {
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
	return allJoints, allWeights, nil
}

func appendInfluences(dst []influence, joints, weights *accessor, vertex int) []influence {
	which := joints.at(vertex)
	for k, weight := range weights.at(vertex) {
		if weight > 0 && finite(weight) && which[k] >= 0 {
			dst = append(dst, influence{min(which[k], math.MaxUint16), weight})
		}
	}
	return dst
}
