package project

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/template/lex"
)

// qualified is a macro and its package, or a table and its source. The owner may be left out.
type qualified struct{ owner, name string }

// mentions is what some Jinja may use, on any of its branches.
type mentions struct {
	macros, dispatched, inputs []qualified
	vars, literals             []string
	// computesVar says that some var's name is not a literal, and pinsVersion that some ref may name a version.
	computesVar, pinsVersion bool
	// computesMacro says that some macro is looked up, or dispatched, by a name that is not a literal.
	computesMacro bool
}

func (m *mentions) readsSettings() bool {
	return slices.ContainsFunc(m.macros, func(used qualified) bool {
		return used.name == "var" || used.name == "env_var" || used.name == "target"
	})
}

// hasWord finds a name, an attribute or a string.
func (m *mentions) hasWord(word string) bool {
	return slices.Contains(m.literals, word) || slices.ContainsFunc(m.macros, func(used qualified) bool { return used.name == word })
}

func scan(sources ...string) mentions {
	var m mentions
	// Hooks are Jinja inside strings, which go to the end of the queue.
	const deepest = 4
	for depth := 0; depth < deepest && len(sources) > 0; depth++ {
		before := len(m.literals)
		for _, source := range sources {
			for piece := range lex.Pieces(source) {
				m.addTag(piece)
			}
		}
		sources = m.literals[before:]
	}
	return m
}

func (m *mentions) addTag(tag lex.Piece) {
	tokens := tag.Tokens
	for i, tok := range tokens {
		switch {
		case tok.Kind == lex.String:
			m.literals = append(m.literals, tok.Unquoted())
		case tok.Kind != lex.Name, i == 1 && tag.Opens("macro"):
		case tokens.Is(i+1, "="):
			m.pinsVersion = m.pinsVersion || tok.Text == "v" || tok.Text == "version"
		case tokens.Is(i-1, "."):
			m.macros = append(m.macros, qualified{tokens.At(i - 2).Text, tok.Text})
		default:
			m.macros = append(m.macros, qualified{name: tok.Text})
		}
		if tok.Kind == lex.Name && tokens.Is(i+1, "(") {
			m.addCall(tok.Text, tokens.StringArguments(i+1))
		}
		m.addLookup(tokens, i)
	}
}

// addLookup takes a macro's name from context['name'] or context.get('name').
func (m *mentions) addLookup(tokens lex.Tokens, i int) {
	bracket := i + 1
	switch {
	case !tokens.Is(i, "context"):
		return
	case tokens.Is(i+2, "get") && tokens.Is(i+3, "("):
		bracket = i + 3
	case !tokens.Is(bracket, "["):
		return
	}
	if names := tokens.StringArguments(bracket); len(names) > 0 {
		m.macros = append(m.macros, qualified{name: names[0]})
	} else {
		m.computesMacro = true
	}
}

func (m *mentions) addCall(function string, arguments []string) {
	switch {
	case len(arguments) == 0:
		m.computesVar = m.computesVar || function == "var"
		m.computesMacro = m.computesMacro || function == "dispatch"
	case function == "var", function == "has_var":
		m.vars = append(m.vars, arguments[0])
	case function == "dispatch":
		m.dispatched = append(m.dispatched, qualified{strings.Join(arguments[1:], ""), arguments[0]})
	case function == "source" && len(arguments) == 2:
		m.inputs = append(m.inputs, qualified{arguments[0], arguments[1]})
	case function == "ref":
		// A second is the model, in a package, or else a version, and then names no node.
		m.inputs = append(m.inputs, qualified{name: arguments[0]})
		if len(arguments) > 1 {
			m.inputs = append(m.inputs, qualified{name: arguments[0] + "." + arguments[1]})
		}
	}
}
