package golden

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// Whatever another module can import stays for good.
func TestExportedAPI(t *testing.T) {
	module := os.DirFS("../..")
	var lines []string
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (base[0] == '.' || base == "internal" || base == "testdata"):
			return fs.SkipDir
		case path.Ext(base) != ".go" || strings.HasSuffix(base, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("../..", name), nil, parser.SkipObjectResolution)
		if err == nil && file.Name.Name != "main" {
			for _, line := range exportsOf(file) {
				lines = append(lines, path.Dir(name)+": "+line)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	Pin(t, "testdata/api.golden", lines)
}

func exportsOf(file *ast.File) (lines []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			lines = append(lines, funcLines(decl)...)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					lines = append(lines, typeLines(spec)...)
				case *ast.ValueSpec:
					lines = append(lines, valueLines(decl.Tok, spec)...)
				}
			}
		}
	}
	return lines
}

func funcLines(decl *ast.FuncDecl) []string {
	receiver := typesOf(decl.Recv)
	if !decl.Name.IsExported() || (receiver != "" && !ast.IsExported(strings.TrimPrefix(receiver, "*"))) {
		return nil
	}
	if receiver != "" {
		receiver = "(" + receiver + ") "
	}
	line := fmt.Sprintf("func %s%s(%s) %s", receiver, decl.Name, typesOf(decl.Type.Params), typesOf(decl.Type.Results))
	return []string{strings.TrimSpace(line)}
}

func typeLines(spec *ast.TypeSpec) []string {
	if !spec.Name.IsExported() {
		return nil
	}
	structure, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		return namedLines("type ", []*ast.Ident{spec.Name}, spec.Type)
	}
	lines := []string{"type " + spec.Name.Name + " struct"}
	for _, field := range structure.Fields.List {
		lines = append(lines, namedLines("field "+spec.Name.Name+".", field.Names, field.Type)...)
		kind := types.ExprString(field.Type)
		if name := kind[strings.LastIndexAny(kind, "*.")+1:]; field.Names == nil && ast.IsExported(name) {
			lines = append(lines, "field "+spec.Name.Name+" embeds "+kind)
		}
	}
	return lines
}

// valueLines pins a constant's value too, since programs and stored files spell it out.
// The catalog's date is meant to move.
func valueLines(keyword token.Token, spec *ast.ValueSpec) []string {
	lines := namedLines(keyword.String()+" ", spec.Names, spec.Type)
	if keyword == token.CONST && len(lines) == 1 && len(spec.Values) == 1 && spec.Names[0].Name != "Date" {
		lines[0] += " = " + types.ExprString(spec.Values[0])
	}
	return lines
}

// namedLines gives a line for each exported name, with its type where it has one.
func namedLines(prefix string, names []*ast.Ident, kind ast.Expr) (lines []string) {
	suffix := ""
	if kind != nil {
		suffix = " " + types.ExprString(kind)
	}
	for _, name := range names {
		if name.IsExported() {
			lines = append(lines, prefix+name.Name+suffix)
		}
	}
	return lines
}

// typesOf leaves out the names of parameters, on which no caller depends.
func typesOf(list *ast.FieldList) string {
	if list == nil {
		return ""
	}
	var all []string
	for _, field := range list.List {
		all = append(all, slices.Repeat([]string{types.ExprString(field.Type)}, max(1, len(field.Names)))...)
	}
	return strings.Join(all, ", ")
}
