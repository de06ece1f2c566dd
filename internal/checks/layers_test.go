package checks

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// layers lists folders from the top down. A package belongs to the longest
// folder that holds it, and imports only from its own layer and those below.
var layers = [][]string{
	{"cmd/demo", "examples", "internal/bench", "internal/checks"},
	{"scenes"},
	{"scenes/internal/livescene"},
	{"scenes/internal/scenedoc"},
	{"scenes/internal/jsontree"},
	{"controllers", "internal/footing"},
	{"controllers/internal/mover"},
	{"controllers/internal/walk"},
	{"controllers/internal/motor", "controllers/internal/plane"},
	{"controllers/internal/tolerance"},
	{"plugin/view"},
	{"plugin"},
	{"internal/link"},
	{"internal/sim"},
	{"internal/contact"},
	{"internal/space"},
	{"plugin/voxel", "plugin/mesh"},
	{"bindings"},
	{"internal/blocks", "internal/fields"},
	{"internal/geom", "internal/files", "internal/nativeheap"},
	{"internal/fade", "internal/idmap", "internal/prefetch"},
}

// bans lists what a package must not link, directly or through others.
var bans = []struct {
	packages       []string
	banned, reason string
}{
	{[]string{"plugin", "plugin/view", "controllers", "controllers/navigate", "scenes"}, "github.com/go-gl/glfw", "a server has no window system"},
	{[]string{"scenes", "scenes/editor", "scenes/scenery"}, "github.com/surefoot-go/surefoot/plugin/mesh/compressed", "a game chooses its decoders"},
	{[]string{"plugin", "controllers", "scenes", "scenes/editor", "scenes/scenery", "controllers/netplay"}, "github.com/quic-go", "a game chooses its transport"},
	{[]string{"controllers", "scenes", "scenes/editor", "scenes/scenery"}, "github.com/surefoot-go/surefoot/controllers/netplay", "a game for one has no network"},
	{[]string{"bindings"}, "github.com/g3n/engine", "it knows Bullet alone"},
	{[]string{"plugin/voxel", "plugin/mesh"}, "runtime/cgo", "it is pure Go"},
}

// depthOf returns the index of a folder's layer, or -1.
func depthOf(folder string) int {
	depth, longest := -1, 0
	for i, layer := range layers {
		for _, name := range layer {
			if within(folder, name) && len(name) > longest {
				depth, longest = i, len(name)
			}
		}
	}
	return depth
}

func layerFaults(p goPackage) (faults []string) {
	folder := p.folder()
	if depthOf(folder) < 0 {
		return []string{folder + " is in no layer: add it to the list in layers_test.go"}
	}
	for _, path := range p.Imports {
		imported, ours := strings.CutPrefix(path, p.Module.Path+"/")
		if depth := depthOf(imported); ours && depth >= 0 && depth < depthOf(folder) {
			faults = append(faults, fmt.Sprintf("%s imports %s, which is above it", folder, imported))
		}
		if within(folder, "examples") && isInternal(path) {
			faults = append(faults, fmt.Sprintf("%s imports %s, which users cannot", folder, imported))
		}
	}
	for _, ban := range bans {
		if slices.Contains(ban.packages, folder) && slices.ContainsFunc(p.Deps, func(dep string) bool { return within(dep, ban.banned) }) {
			faults = append(faults, fmt.Sprintf("%s links %s, but %s", folder, ban.banned, ban.reason))
		}
	}
	return faults
}

func TestImportsPointDown(t *testing.T) {
	for _, p := range listPackages(t, root, "-e") {
		for _, fault := range layerFaults(p) {
			t.Error(fault)
		}
	}
}

func TestLayerFaultsAreFound(t *testing.T) {
	var faults []string
	for _, p := range []goPackage{
		{ImportPath: "m/plugin/voxel/vox", Imports: []string{"m/plugin/mesh", "m/plugin"}},
		{ImportPath: "m/controllers", Deps: []string{"github.com/go-gl/glfw/v3.3/glfw"}},
		{ImportPath: "m/controllers/input", Imports: []string{"m/controllers"}, Deps: []string{"github.com/go-gl/glfw/v3.3/glfw"}},
		{ImportPath: "m/examples/walk", Imports: []string{"m/internal/sim"}},
		{ImportPath: "m/plugins"},
	} {
		p.Module.Path = "m"
		faults = append(faults, layerFaults(p)...)
	}
	expectLines(t, faults,
		"plugin/voxel/vox imports plugin, which is above it",
		"controllers links github.com/go-gl/glfw, but a server has no window system",
		"examples/walk imports internal/sim, which users cannot",
		"plugins is in no layer: add it to the list in layers_test.go")
}
