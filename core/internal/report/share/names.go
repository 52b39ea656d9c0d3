package share

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
)

// names are the words and the strings in some Jinja, which need not parse. SQL and comments name nothing.
type names map[string]bool

// add takes in every string of a JSON value.
func (n names) add(value any) {
	mapStrings(value, func(text string) string {
		n.addText(text, 0)
		return text
	})
}

// addUpstreams takes in the files of the inputs that are named, and of those that they name.
func (n names) addUpstreams(inputs []scenario.Input) {
	waiting := slices.Clone(inputs)
	for before := -1; before != len(waiting); {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(input scenario.Input) bool {
			named := n[versionSuffix().ReplaceAllString(input.Ref, "")] || n[dbt.NodeName(input)]
			if named {
				n.add(input.Model)
			}
			return named
		})
	}
}

// addText also looks into strings and raw blocks, which dbt may render later, as it does a hook.
func (n names) addText(text string, depth int) {
	const deepest = 4
	if depth > deepest {
		return
	}
	for piece := range lex.Pieces(text) {
		if piece.Kind == lex.Raw {
			n.addText(text[piece.Start:piece.End], depth+1)
		}
		for _, t := range piece.Tokens {
			if t.Kind != lex.Operator {
				n[t.Unquoted()] = true
			}
			if t.Kind == lex.String {
				for word := range strings.FieldsFuncSeq(t.Text, func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.N) }) {
					n[word] = true
				}
				n.addText(t.Unquoted(), depth+1)
			}
		}
	}
}

// macroNames gives none for a text that does not parse.
func macroNames(text string) (defined []string, parses bool) {
	file, err := jinja.ParseMacros(&diag.Source{Name: "macros", Text: text})
	if err != nil {
		return nil, false
	}
	for _, macro := range file.Macros() {
		defined = append(defined, macro.Name())
	}
	return defined, true
}

// follow adds what is named by the macros and the vars that are named, and gives the text of just those macros.
// Macros go by name, not by call, so that a branch for another target or warehouse still works.
func (c *cut) follow(text string, vars scenario.Object) string {
	macros := slices.DeleteFunc(lex.Blocks(text, "macro"), func(m lex.Block) bool { return m.End == 0 })
	defined, parses := macroNames(text)
	if !parses {
		macros = nil
		c.named.add(text)
	}
	for _, kept := range lex.Blocks(text, "materialization") {
		c.named.add(text[kept.Start:cmp.Or(kept.End, len(text))])
	}
	slices.Sort(defined)
	for known := -1; known < len(c.named); {
		known = len(c.named)
		macros = slices.DeleteFunc(macros, func(m lex.Block) bool {
			reached := c.reaches(m.Name, defined)
			if reached {
				c.named.add(text[m.Start:m.End])
			}
			return reached
		})
		vars = slices.DeleteFunc(vars, func(v scenario.Member) bool {
			reached := c.named[v.Key] || c.Reads.Vars.Key(v.Key).Taken
			if reached {
				c.named.add(v.Value)
			}
			return reached
		})
	}
	var kept strings.Builder
	from := 0
	for _, unreached := range macros {
		kept.WriteString(text[from:unreached.Start])
		from = len(text) - len(strings.TrimLeft(text[unreached.End:], " \t\r\n"))
	}
	return kept.String() + text[from:]
}

// reaches is also true of the macros that dbt calls of its own accord.
func (c *cut) reaches(name string, sorted []string) bool {
	if _, dispatcher, isVariant := strings.Cut(name, "__"); isVariant {
		if _, defined := slices.BinarySearch(sorted, dispatcher); !defined || c.reaches(dispatcher, nil) {
			return true
		}
	}
	naming := strings.HasPrefix(name, "generate_") && strings.HasSuffix(name[len("generate_"):], "_name")
	return c.named[name] || naming || strings.HasPrefix(name, "get_incremental_") || strings.HasPrefix(name, "materialization_") ||
		slices.ContainsFunc(warehouse.All(), func(w warehouse.Warehouse) bool { return w.Traits().Overrides(name) })
}
