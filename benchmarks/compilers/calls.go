// Prints each call's place, and then that of the function which go/types finds, if it has the source.
// Usage: go run calls.go FILE_THAT_LISTS_SOURCES, from the root of a module. Nothing is fetched.
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"
)

type tree struct {
	files    *token.FileSet
	module   string
	folders  map[string][]*ast.File
	texts    map[string][]byte
	packages map[string]*types.Package
	standard types.Importer
	info     *types.Info
}

// Import checks the tree's own packages from their sources, and goes on after errors.
func (t *tree) Import(name string) (*types.Package, error) {
	folder := path.Join(".", strings.TrimPrefix(name, t.module))
	if !strings.HasPrefix(name, t.module) || t.folders[folder] == nil {
		return t.standard.Import(name)
	}
	if _, isKnown := t.packages[name]; !isKnown {
		t.packages[name] = types.NewPackage(name, "")
		config := types.Config{Importer: t, Error: func(error) {}, FakeImportC: true}
		t.packages[name], _ = config.Check(name, t.files, t.folders[folder], t.info)
	}
	return t.packages[name], nil
}

func (t *tree) place(position token.Pos) string {
	at := t.files.PositionFor(position, false)
	text, isOurs := t.texts[at.Filename]
	if !isOurs {
		return ""
	}
	column := utf8.RuneCount(text[at.Offset-at.Column+1:at.Offset]) + 1
	return fmt.Sprintf("%s:%d:%d", at.Filename, at.Line, column)
}

func (t *tree) printCall(node ast.Node) bool {
	if call, isCall := node.(*ast.CallExpr); isCall {
		name, _ := call.Fun.(*ast.Ident)
		if selector, isSelector := call.Fun.(*ast.SelectorExpr); isSelector {
			name = selector.Sel
		}
		if callee, isFunction := t.info.Uses[name].(*types.Func); isFunction {
			fmt.Println(strings.TrimSpace(t.place(name.Pos()) + "\t" + t.place(callee.Pos())))
		}
	}
	return true
}

func main() {
	list, _ := os.ReadFile(os.Args[1])
	manifest, _ := os.ReadFile("go.mod")
	files := token.NewFileSet()
	t := &tree{
		files:    files,
		module:   string(regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`).FindSubmatch(manifest)[1]),
		folders:  map[string][]*ast.File{},
		texts:    map[string][]byte{},
		packages: map[string]*types.Package{},
		standard: importer.ForCompiler(files, "gc", nil),
		info:     &types.Info{Uses: map[*ast.Ident]types.Object{}},
	}
	for _, name := range strings.Split(strings.TrimSpace(string(list)), "\n") {
		isBuilt, _ := build.Default.MatchFile(path.Dir(name), path.Base(name))
		t.texts[name], _ = os.ReadFile(name)
		file, _ := parser.ParseFile(t.files, name, t.texts[name], 0)
		if isBuilt && file != nil && !strings.HasSuffix(file.Name.Name, "_test") {
			t.folders[path.Dir(name)] = append(t.folders[path.Dir(name)], file)
		}
	}
	for folder, files := range t.folders {
		t.Import(path.Join(t.module, folder))
		for _, file := range files {
			ast.Inspect(file, t.printCall)
		}
	}
}
