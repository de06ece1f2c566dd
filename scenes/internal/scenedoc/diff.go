package scenedoc

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// box is a range of cells that all take one voxel.
type box struct {
	low, high Cell
	voxel     voxel.Voxel
}

// FillsBetween returns a few fills that turn before into after, which was cloned from it.
func FillsBetween(before, after *voxel.Grid) []Fill {
	var boxes []box
	var old, now []voxel.Voxel
	for low := range after.ChangedChunks(before) {
		const last = voxel.ChunkSize - 1
		high := voxel.Cell{X: low.X + last, Y: low.Y + last, Z: low.Z + last}
		old, now = before.AppendVoxels(old[:0], low, high), after.AppendVoxels(now[:0], low, high)
		start := len(boxes)
		boxes = appendRuns(boxes, low, old, now)
		boxes = boxes[:start+len(mergeBoxes(boxes[start:]))]
	}
	boxes = mergeBoxes(boxes)
	slices.SortFunc(boxes, func(a, b box) int {
		return cmp.Or(cmp.Compare(a.low[1], b.low[1]), cmp.Compare(a.low[0], b.low[0]), cmp.Compare(a.low[2], b.low[2]))
	})
	fills := make([]Fill, len(boxes))
	for i, b := range boxes {
		fills[i] = Fill{Block: after.Block(b.voxel.Block).Name, From: b.low, Facing: facingWords()[b.voxel.Facing]}
		if b.high != b.low {
			fills[i].To = &b.high
		}
	}
	return fills
}

// appendRuns appends the upright runs of changed cells in the chunk at low.
func appendRuns(boxes []box, low voxel.Cell, old, now []voxel.Voxel) []box {
	const side = voxel.ChunkSize
	for i, v := range now {
		if v == old[i] {
			continue
		}
		at := Cell{low.X + i/(side*side), low.Y + i%side, low.Z + i/side%side}
		if i%side > 0 && now[i-1] == v && old[i-1] != v {
			boxes[len(boxes)-1].high = at
		} else {
			boxes = append(boxes, box{at, at, v})
		}
	}
	return boxes
}

// mergeBoxes joins, in place, boxes that share a whole face, until no two do.
func mergeBoxes(boxes []box) []box {
	for {
		count := len(boxes)
		for _, axis := range [3]int{1, 2, 0} {
			boxes = mergeAlong(boxes, axis)
		}
		if len(boxes) == count {
			return boxes
		}
	}
}

func mergeAlong(boxes []box, axis int) []box {
	u, v := (axis+1)%3, (axis+2)%3
	face := func(b box) [4]int { return [4]int{b.low[u], b.high[u], b.low[v], b.high[v]} }
	slices.SortFunc(boxes, func(a, b box) int {
		first, second := face(a), face(b)
		return cmp.Or(slices.Compare(first[:], second[:]), cmp.Compare(a.low[axis], b.low[axis]))
	})
	merged := boxes[:0]
	for _, b := range boxes {
		if last := len(merged) - 1; last >= 0 && face(merged[last]) == face(b) && merged[last].voxel == b.voxel && merged[last].high[axis]+1 == b.low[axis] {
			merged[last].high = b.high
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}
