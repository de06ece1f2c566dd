package checks

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// unportable matches the functions whose last bits depend on the processor: Exp,
// Exp2, Log and Hypot, which Go has in assembly for some, and all that call them.
var unportable = regexp.MustCompile(`^(` +
	`math\.(Exp2?|Log|Log2|Log10|Hypot|Pow|A?(Sin|Cos|Tan|sin|cos|tan)h|Erf.*|Gamma|Lgamma|[JY][01n])` +
	`|math/cmplx\..*` +
	`|.*math/rand.*\.((Norm|Exp)Float64|NewZipf)` +
	`|.*/math32\.Pow` +
	`|.*/mgl(32|64)\.(Vec2\)\.(Len|Normalize)|Round|Bezier.*|.*Cylindrical.*)` +
	`)$`)

// outsideTheTick lists the folders and files whose numbers never reach a world's
// state, other than as input. Everything else counts as simulation.
var outsideTheTick = []string{
	"cmd", "examples", "internal/bench", "internal/footing",
	"controllers/animate", "controllers/boom.go", "controllers/input", "controllers/overlay",
	"plugin/mesh/internal/srgb", "plugin/mesh/internal/gltf/material.go", "plugin/view", "scenes/scenery",
}

// unportableCalls lists the simulation's uses of unportable functions in the module in dir.
func unportableCalls(t *testing.T, dir string) (faults []string) {
	outside := func(path string) bool {
		return slices.ContainsFunc(outsideTheTick, func(name string) bool { return within(path, name) })
	}
	packages := listPackages(t, dir, "-export", "-deps", "-compiled")
	files := token.NewFileSet()
	config := types.Config{Importer: importerOf(files, packages)}
	for _, p := range packages {
		if p.DepOnly || outside(p.folder()) {
			continue
		}
		info := types.Info{Uses: map[*ast.Ident]types.Object{}}
		if _, err := config.Check(p.ImportPath, files, parsePackage(t, files, p), &info); err != nil {
			t.Fatal(err)
		}
		for name, object := range info.Uses {
			place := files.Position(name.Pos())
			path := p.folder() + "/" + filepath.Base(place.Filename)
			if f, ok := object.(*types.Func); ok && unportable.MatchString(f.FullName()) && !outside(path) {
				faults = append(faults, fmt.Sprintf("%s:%d calls %s", path, place.Line, f.FullName()))
			}
		}
	}
	slices.Sort(faults)
	return faults
}

func TestSimulationCallsPortableMath(t *testing.T) {
	for _, fault := range unportableCalls(t, root) {
		t.Errorf("%s, whose bits depend on the processor. Build on Sqrt, Expm1 and Log1p: see docs/shipping.md", fault)
	}
}

func TestUnportableCallsAreFound(t *testing.T) {
	const code = `package p
import (m "math"; "math/rand/v2")
var _ = m.Expm1(m.Log1p(m.Sin(m.Sqrt(m.Pow10(2)))))
var _ = m.Tanh
var _ = rand.New(nil).NormFloat64()
`
	dir := folderOf(t, map[string]string{"go.mod": "module m\n\ngo 1.26.0\n", "new/a.go": code, "plugin/view/a.go": code})
	expectLines(t, unportableCalls(t, dir), "new/a.go:4 calls math.Tanh", "new/a.go:5 calls (*math/rand/v2.Rand).NormFloat64")
}
