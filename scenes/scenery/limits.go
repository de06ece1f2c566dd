package scenery

import (
	"fmt"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh"
	"github.com/surefoot-go/surefoot/plugin/view/model"
	"github.com/surefoot-go/surefoot/scenes"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// Limits on the models of a scene, counted for each use. Ten thousand figures
// of 70 bones and 11,000 triangles are within both.
const (
	// maxModelPieces bounds nodes, parts and the joints that each part follows, at up to 1.5 KB each.
	maxModelPieces    = 2_000_000
	maxModelTriangles = 200_000_000
)

// Check returns the error with which [New] would refuse a scene that is past a
// limit on what is drawn. It is quick, and takes no memory for the drawing.
func Check(scene *scenes.Scene) error {
	return reserve((*livescene.Scene)(scene), new(model.Library))
}

// modelSize is what one use of a model costs.
type modelSize struct{ pieces, triangles int }

func sizeOf(m *mesh.Model) (size modelSize) {
	for _, node := range m.Nodes {
		size.pieces += 1 + len(node.Parts)
		for _, part := range node.Parts {
			size.triangles += len(part.Triangles)
			if node.Skin != nil {
				const jointsAPiece = 16 // a joint is one matrix
				size.pieces += len(node.Skin.Joints) / jointsAPiece
			}
		}
	}
	return size
}

// modelFileOf returns the file that is drawn for a node, or "".
func modelFileOf(n *scenedoc.Node) scenedoc.Path {
	switch {
	case n.Model != nil:
		return n.Model.File
	case n.Shape != nil && n.Zone == nil && n.Controller == nil && alphaOf(n) > 0:
		return n.Shape.File
	}
	return ""
}

// reserve counts the scene's models against the limits, and their textures against the library's.
func reserve(live *livescene.Scene, library *model.Library) error {
	doc, sizes := live.Document(), map[*mesh.Model]modelSize{}
	var total modelSize
	for _, e := range live.Entities() {
		file := modelFileOf(e.Doc)
		if file == "" || hidden(e) {
			continue
		}
		var err error
		m := doc.Model(file)
		if _, known := sizes[m]; !known {
			sizes[m], err = sizeOf(m), library.Reserve(m)
		}
		total = modelSize{total.pieces + sizes[m].pieces, total.triangles + sizes[m].triangles}
		if total.pieces > maxModelPieces {
			err = fmt.Errorf("the models to draw, counted for each use, have more nodes and parts than the limit of %d", maxModelPieces)
		} else if total.triangles > maxModelTriangles {
			err = fmt.Errorf("the models to draw, counted for each use, have more triangles than the limit of %d", maxModelTriangles)
		}
		if err != nil {
			return doc.Locate(scenedoc.Refusal{Object: e.Doc, Problem: files.Error(string(file), err)})
		}
	}
	return nil
}
