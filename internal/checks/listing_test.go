package checks

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// An api is a module's public surface: a sorted line for each promise, in the
// form of Go's own api files.
type api struct {
	lines       []string
	uncommented []string
	internal    []string // packages whose types it shows, though users cannot name them
}

// readAPI takes types from the compiler's export data, which the build has already cached.
func readAPI(t *testing.T, dir string) api {
	packages := listPackages(t, dir, "-export", "-deps", "-compiled")
	files := token.NewFileSet()
	compiled := importerOf(files, packages)
	comments := readComments(t, files, packages)

	var result api
	for _, p := range packages {
		// The editor's package shows the document's own types, and promises nothing.
		if !p.public() || p.folder() == "scenes/editor" {
			continue
		}
		checked, err := compiled.Import(p.ImportPath)
		if err != nil {
			t.Fatal(err)
		}
		lister{api: &result, goPackage: p, comments: comments}.listPackage(checked)
	}
	slices.Sort(result.lines)
	slices.Sort(result.uncommented)
	return result
}

// A lister adds one package to an api.
type lister struct {
	*api
	goPackage
	comments comments
}

func (l lister) add(format string, args ...any) {
	l.lines = append(l.lines, "pkg "+l.folder()+", "+fmt.Sprintf(format, args...))
}

func (l lister) needComment(prefix string, object types.Object) {
	if l.comments.lacks(object) {
		l.uncommented = append(l.uncommented, l.folder()+": "+prefix+object.Name())
	}
}

// spell writes a type without the names of parameters, which are no promise.
func (l lister) spell(t types.Type) string {
	return types.TypeString(unnamed(t), func(p *types.Package) string {
		if p.Path() == l.ImportPath {
			return ""
		}
		if isInternal(p.Path()) {
			l.internal = append(l.internal, l.folder()+": "+p.Name())
		}
		return p.Name()
	})
}

func unnamed(t types.Type) types.Type {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var params []*types.Var
		for param := range tuple.Variables() {
			params = append(params, types.NewParam(token.NoPos, nil, "", unnamed(param.Type())))
		}
		return types.NewTuple(params...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(signature.Params()), strip(signature.Results()), signature.Variadic())
}

func (l lister) signature(f *types.Func) string {
	return f.Name() + l.typeParams(f.Signature().TypeParams()) + strings.TrimPrefix(l.spell(f.Type()), "func")
}

func (l lister) typeParams(list *types.TypeParamList) string {
	var params []string
	for param := range list.TypeParams() {
		params = append(params, param.Obj().Name()+" "+l.spell(param.Constraint()))
	}
	if params == nil {
		return ""
	}
	return "[" + strings.Join(params, ", ") + "]"
}

func (l lister) listPackage(p *types.Package) {
	if l.Doc == "" {
		l.uncommented = append(l.uncommented, l.folder()+": the package")
	}
	for _, name := range p.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		l.needComment("", p.Scope().Lookup(name))
		switch object := p.Scope().Lookup(name).(type) {
		case *types.Const:
			l.add("const %s %s = %s", name, l.spell(object.Type()), spellValue(object.Val()))
		case *types.Var:
			l.add("var %s %s", name, l.spell(object.Type()))
		case *types.Func:
			l.add("func %s", l.signature(object))
		case *types.TypeName:
			l.listType(object)
		}
	}
}

func spellValue(value constant.Value) string {
	if value.Kind() == constant.Float {
		nearest, _ := constant.Float64Val(value)
		return fmt.Sprint(nearest)
	}
	return value.ExactString()
}

// listType treats an alias of an internal type as the declaration, since no other line covers it.
func (l lister) listType(object *types.TypeName) {
	name := object.Name()
	named, ok := types.Unalias(object.Type()).(*types.Named)
	if object.IsAlias() && !(ok && named.Obj().Pkg() != nil && isInternal(named.Obj().Pkg().Path())) {
		l.add("type %s = %s", name, l.spell(types.Unalias(object.Type())))
		return
	}
	head := "type " + name + l.typeParams(named.TypeParams())
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		l.add("%s struct", head)
		l.listFields(name, underlying)
	case *types.Interface:
		l.add("%s interface%s", head, obligations(underlying))
		for embedded := range underlying.EmbeddedTypes() {
			if l.inherited(embedded) {
				l.add("%s interface, embedded %s", head, l.spell(embedded))
			}
		}
	default:
		l.add("%s %s", head, l.spell(underlying))
	}
	l.listMethods(name, named)
}

// obligations names the methods of an interface that users can implement, to
// which adding one is a breaking change.
func obligations(i *types.Interface) string {
	var names []string
	for method := range i.Methods() {
		if !method.Exported() {
			return ", unexported methods"
		}
		names = append(names, method.Name())
	}
	return " { " + strings.Join(names, ", ") + " }"
}

// foreign is true for what another module declares.
func (l lister) foreign(object types.Object) bool {
	return object.Pkg() == nil || !l.comments.packages[object.Pkg().Path()]
}

// inherited is true for a type of another module, or a pointer to one. Where it
// is embedded, one line stands for all its fields and methods.
func (l lister) inherited(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	return ok && l.foreign(named.Obj())
}

// listFields includes those promoted from an embedded struct that users cannot name.
func (l lister) listFields(name string, s *types.Struct) {
	for field := range s.Fields() {
		switch {
		case field.Embedded() && (field.Exported() || l.inherited(field.Type())):
			l.add("type %s struct, embedded %s", name, l.spell(types.Unalias(field.Type())))
		case field.Exported():
			l.needComment(name+".", field)
			l.add("type %s struct, %s %s", name, field.Name(), l.spell(field.Type()))
		case field.Embedded():
			inner := field.Type().Underlying()
			if pointer, ok := inner.(*types.Pointer); ok {
				inner = pointer.Elem().Underlying()
			}
			if inner, ok := inner.(*types.Struct); ok && inner != s {
				l.listFields(name, inner)
			}
		}
	}
}

// listMethods includes those promoted from the module's own types.
func (l lister) listMethods(name string, named *types.Named) {
	listed := map[string]bool{}
	for _, receiver := range []struct {
		name string
		types.Type
	}{{name, named}, {"*" + name, types.NewPointer(named)}} {
		for selection := range types.NewMethodSet(receiver.Type).Methods() {
			if method := selection.Obj().(*types.Func); method.Exported() && !l.foreign(method) && !listed[method.Name()] {
				listed[method.Name()] = true
				l.needComment(name+".", method)
				l.add("method (%s) %s", receiver.name, l.signature(method))
			}
		}
	}
}
