package draft

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Term is a value of a row at the filter's place.
type Term struct {
	// SQL spells it there, with the user's aliases and Jinja. It is "" if that cannot be done.
	SQL   string
	Value selection.Value
	Type  typed.Kind
	// Stored is the result's column that holds just this value, or "".
	Stored string
}

// Column is a column of the driving input.
func (f *Filter) Column(name string) Term {
	if name == "" {
		return Term{}
	}
	term := f.Spell(f.Scan.Column(name))
	for _, column := range f.Input.Columns {
		if term.Type == typed.Unknown && strings.EqualFold(column.Name, name) {
			term.Type = typed.Named(column.Type)
		}
	}
	return term
}

// Output is a column of the result. One that is worked out from several rows after the filter has no SQL.
func (f *Filter) Output(name string) Term {
	if name == "" {
		return Term{}
	}
	term := f.Spell(f.Branch.Output(name))
	term.Stored = name
	return term
}

// Alike is a column of the result or, where it has no name at the filter's place, the value that a join holds equal to it.
func (f *Filter) Alike(name string) Term {
	for _, v := range f.Equals(f.Branch.Output(name)) {
		if term := f.Spell(v); term.SQL != "" && v.Column != nil && v.Column.Scan == f.Scan {
			return term
		}
	}
	return Term{}
}

// Equals lists a value and those that the joins hold equal to it, in each row of the filter's input that reaches the result.
func (f *Filter) Equals(v selection.Value) []selection.Value {
	conditions, all := f.Branch.Conditions, []selection.Value{v}
	if f.Scan != nil && f.Scan.Optional {
		conditions = slices.Concat(conditions, f.Branch.Side)
	}
	for _, pair := range selection.Equalities(conditions) {
		if pair[0].Same(v) {
			all = append(all, pair[1])
		}
	}
	return all
}

// Spell is a value of the branch.
func (f *Filter) Spell(v selection.Value) Term {
	return Term{SQL: f.spell(v, 0), Value: v, Type: v.Type(), Stored: f.text.name(f.Branch.NameOf(v))}
}

func (f *Filter) spell(v selection.Value, depth int) string {
	const deepest = 8
	if table, column := f.stage.NameOf(v); column != "" {
		if source, ok := f.stage.Node.From.(*syntax.Source); ok && source.Alias != nil {
			table = strings.ToLower(source.Alias.Text)
		}
		return strings.TrimPrefix(f.text.name(table)+"."+f.text.name(column), ".")
	}
	if _, named := v.Made.(*syntax.Path); named || v.Made == nil || depth > deepest || v.Aggregated || len(selection.GroupsIn(v)) > 0 {
		return ""
	}
	sql := f.respell(v, depth)
	switch v.Made.(type) {
	case *syntax.Binary, *syntax.Chain, *syntax.Unary, *syntax.Is, *syntax.In, *syntax.Between:
		if sql != "" {
			return "(" + sql + ")"
		}
	}
	return sql
}

// respell copies an expression from the SELECT that has it, with each column named as it is at the filter.
func (f *Filter) respell(v selection.Value, depth int) string {
	t, home := f.text, f.stageOf(v.Made)
	sql, ok := t.written(v.Made.Range())
	if !ok || home == nil {
		return ""
	}
	if home.Node == f.stage.Node {
		return sql
	}
	whole, _ := t.place(v.Made.Range())
	ingredients := selection.Ingredients(v)
	for _, path := range slices.Backward(pathsIn(v.Made)) {
		operand := home.Resolve(path)
		// A function's name and a date part are paths too.
		if !slices.ContainsFunc(selection.Ingredients(operand), func(part selection.Value) bool {
			return slices.ContainsFunc(ingredients, func(i selection.Value) bool { return i.Column.Name == part.Column.Name })
		}) {
			continue
		}
		name := f.spell(operand, depth+1)
		if name == t.sql[path.Start:path.End] {
			continue
		}
		at, _ := t.place(path.Span)
		if name == "" || !t.origins.Verbatim(path.Start, path.End) || !at.Within(whole) {
			return ""
		}
		sql = sql[:at.Start-whole.Start] + name + sql[at.End-whole.Start:]
	}
	return sql
}

// stageOf is the innermost SELECT of the branch around a node, or nil.
func (f *Filter) stageOf(n syntax.Node) *selection.Stage {
	for i, stage := range f.stages {
		if n.Range().Within(stage.Node.Span) && f.inBranch(stage) {
			return &f.stages[i]
		}
	}
	return nil
}

func pathsIn(root syntax.Node) (paths []*syntax.Path) {
	functions := map[*syntax.Path]bool{}
	syntax.Inspect(root, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.Call); ok {
			functions[call.Name] = true
		}
		if path, ok := n.(*syntax.Path); ok && !functions[path] {
			paths = append(paths, path)
		}
		return true
	})
	slices.SortFunc(paths, func(a, b *syntax.Path) int { return a.Start - b.Start })
	return paths
}

// name gives a name the case and the quotes that the SELECT last gives it.
func (t *modelText) name(lower string) string {
	for _, word := range slices.Backward(t.words) {
		if lower != "" && word.Kind != syntax.StringToken && strings.EqualFold(strings.Trim(word.Text, "`\""), lower) {
			return word.Text
		}
	}
	return lower
}
