package checks

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"testing"
)

// A place identifies a declared name both in source and in export data.
type place struct {
	importPath, file string
	line             int
	name             string
}

// comments knows which of a module's names have a doc comment.
type comments struct {
	files    *token.FileSet
	packages map[string]bool // the module's own, by import path
	names    map[place]bool
}

func readComments(t *testing.T, files *token.FileSet, packages []goPackage) comments {
	c := comments{files: files, packages: map[string]bool{}, names: map[place]bool{}}
	for _, p := range packages {
		if p.DepOnly {
			continue
		}
		c.packages[p.ImportPath] = true
		for _, file := range parsePackage(t, files, p) {
			for _, declaration := range file.Decls {
				for _, name := range commentedIn(declaration) {
					c.names[c.placeOf(p.ImportPath, name.Pos(), name.Name)] = true
				}
			}
		}
	}
	return c
}

// placeOf follows export data, which pairs the name of a cgo file with the lines of its translation.
func (c comments) placeOf(importPath string, pos token.Pos, name string) place {
	return place{importPath, filepath.Base(c.files.Position(pos).Filename), c.files.PositionFor(pos, false).Line, name}
}

// lacks is false for what other modules declare.
func (c comments) lacks(object types.Object) bool {
	if object.Pkg() == nil {
		return false
	}
	return c.packages[object.Pkg().Path()] && !c.names[c.placeOf(object.Pkg().Path(), object.Pos(), object.Name())]
}

// commentedIn lets a constant or a variable rely on the comment of its group.
func commentedIn(declaration ast.Decl) (names []*ast.Ident) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if d.Doc.Text() != "" {
			names = append(names, d.Name)
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.ValueSpec:
				if d.Doc.Text()+s.Doc.Text()+s.Comment.Text() != "" {
					names = append(names, s.Names...)
				}
			case *ast.TypeSpec:
				doc := d.Doc.Text() + s.Doc.Text() + s.Comment.Text()
				if doc != "" {
					names = append(names, s.Name)
				}
				names = append(names, commentedMembers(s.Type, doc)...)
			}
		}
	}
	return names
}

// commentedMembers accepts a field or an interface's method that has its own
// comment, or is named in that of its type or of an earlier member.
func commentedMembers(body ast.Expr, doc string) (names []*ast.Ident) {
	var members []*ast.Field
	switch b := body.(type) {
	case *ast.StructType:
		members = b.Fields.List
	case *ast.InterfaceType:
		members = b.Methods.List
	}
	for _, member := range members {
		own := member.Doc.Text() + member.Comment.Text()
		doc += own
		for _, name := range member.Names {
			if own != "" || name.IsExported() && regexp.MustCompile(`\b`+name.Name+`\b`).MatchString(doc) {
				names = append(names, name)
			}
		}
	}
	return names
}
