package messages

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// moduleRoot is relative to this package, where its tests run.
const moduleRoot = "../.."

// walkModule visits every node of the module's Go files, for all platforms, leaving out tests.
func walkModule(t *testing.T, visit func(node ast.Node, position token.Position)) {
	t.Helper()
	files := token.NewFileSet()
	err := filepath.WalkDir(moduleRoot, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == moduleRoot {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && (name == "node_modules" || name == "dist" || name == "testdata" || name[0] == '.') {
			return filepath.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			visit(node, files.Position(node.Pos()))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func stringLiteral(node ast.Node) (string, bool) {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}

// literalCall recognises messages.New with a literal key.
func literalCall(node ast.Node) (call *ast.CallExpr, key string, ok bool) {
	if call, ok = node.(*ast.CallExpr); !ok || len(call.Args) == 0 {
		return nil, "", false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || function.Sel.Name != "New" {
		return nil, "", false
	}
	if from, ok := function.X.(*ast.Ident); !ok || from.Name != "messages" {
		return nil, "", false
	}
	key, ok = stringLiteral(call.Args[0])
	return call, key, ok
}

// givenPlaceholders is not complete when the call computes a name or spreads a slice.
func givenPlaceholders(call *ast.CallExpr) (given []string, complete bool) {
	for pair := range slices.Chunk(call.Args[1:], 2) {
		name, ok := stringLiteral(pair[0])
		if !ok {
			return nil, false
		}
		if len(pair) == 2 {
			given = append(given, "{"+name+"}")
		}
	}
	return given, true
}

func TestCallsMatchTheCatalogue(t *testing.T) {
	known, calls := wholeCatalogue(t), 0
	walkModule(t, func(node ast.Node, position token.Position) {
		call, key, ok := literalCall(node)
		if !ok {
			return
		}
		calls++
		if known[key] == nil {
			t.Errorf("%s: %s is not in the catalogue", position, key)
		}
		given, complete := givenPlaceholders(call)
		for _, needed := range placeholders(known[key][English]) {
			// The translator and the emulator name the warehouse as an error leaves them.
			area, _, _ := strings.Cut(key, ".")
			late := needed == "{warehouse}" && slices.Contains([]string{"typed", "scalar", "temporal", "translate", "emulate"}, area)
			if complete && !late && !slices.Contains(given, needed) {
				t.Errorf("%s: %s needs %s", position, key, needed)
			}
		}
	})
	if calls == 0 {
		t.Error("found no calls")
	}
}

func TestEveryKeyIsUsed(t *testing.T) {
	literals := map[string]bool{}
	var prefixes []string
	walkModule(t, func(node ast.Node, _ token.Position) {
		if text, ok := stringLiteral(node); ok {
			literals[text] = true
		}
		if sum, ok := node.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
			if text, ok := stringLiteral(sum.X); ok && strings.Contains(text, ".") {
				prefixes = append(prefixes, text)
			}
		}
	})
	for key := range wholeCatalogue(t) {
		if !literals[key] && !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
			t.Errorf("%s is never used", key)
		}
	}
}
