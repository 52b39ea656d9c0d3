package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
)

// macroText is the scenario's macros, sorted into packages by its "{# increlab: … #}" lines.
type macroText struct {
	// name is the root project's. macros and macroNames are its own macros.
	name       string
	macros     map[string]*jinja.Macro
	macroNames []string
	// packages holds the macros of every package, the root project among them.
	packages map[string]map[string]*jinja.Macro
	// searchOrders is the "dispatch" list of dbt_project.yml: the packages to search for each namespace.
	searchOrders map[string][]string
	// whole are the packages for which nothing built in may stand.
	whole []string
	// files has the file of each macro that the text gives one for, by the offset of the line after the one that does.
	files map[int]string
}

// section is the part of the text from start on. Its owner is "" when that is the root project.
type section struct {
	start int
	owner string
}

func loadMacros(source *diag.Source) (macroText, error) {
	m := macroText{macros: map[string]*jinja.Macro{}, searchOrders: map[string][]string{}, files: map[int]string{}}
	sections, err := m.readDirectives(source)
	if err != nil {
		return m, err
	}
	file, err := jinja.ParseMacros(source)
	if err != nil {
		return m, err
	}
	if m.name == "" {
		m.name = defaultProjectName
	}
	m.packages = map[string]map[string]*jinja.Macro{m.name: m.macros}
	for _, s := range sections {
		if s.owner != "" && m.packages[s.owner] == nil {
			m.packages[s.owner] = map[string]*jinja.Macro{}
		}
	}
	for _, macro := range file.Macros() {
		for len(sections) > 1 && sections[1].start < macro.Place().Start {
			sections = sections[1:]
		}
		if err := m.add(sections[0].owner, macro); err != nil {
			return m, err
		}
	}
	return m, nil
}

func (m *macroText) add(owner string, macro *jinja.Macro) error {
	if owner == "" || owner == m.name {
		owner, m.macroNames = m.name, append(m.macroNames, macro.Name())
	}
	if m.packages[owner][macro.Name()] != nil {
		return templateError(messages.New("dbt.macro_twice", "name", macro.Name())).At(macro.Place())
	}
	m.packages[owner][macro.Name()] = macro
	return nil
}

func (m *macroText) readDirectives(source *diag.Source) ([]section, error) {
	sections, end := []section{{}}, 0
	for line := range strings.Lines(source.Text) {
		start := end
		end += len(line)
		words, found := directive(line)
		if !found {
			continue
		}
		place := diag.Place{Source: source, Start: start, End: start + len(strings.TrimRightFunc(line, lex.IsSpace))}
		switch {
		case len(words) == 2 && words[0] == "package":
			sections = append(sections, section{start, words[1]})
		case len(words) > 1 && words[0] == "file":
			m.files[end] = strings.Join(words[1:], " ")
		case len(words) == 2 && words[0] == "installed":
			m.whole = append(m.whole, words[1])
		case len(words) == 2 && words[0] == "project":
			if m.name != "" && m.name != words[1] {
				return nil, templateError(messages.New("macros.two_projects", "first", m.name, "second", words[1])).At(place)
			}
			m.name, sections = words[1], append(sections, section{start: start})
		case len(words) > 2 && words[0] == "dispatch":
			m.searchOrders[words[1]] = words[2:]
		default:
			return nil, templateError(messages.New("macros.bad_directive")).At(place)
		}
	}
	return sections, nil
}

// fileOf is the file that a macro was read from, or "".
func (m *macroText) fileOf(macro *jinja.Macro) string {
	at := macro.Place()
	return m.files[strings.LastIndexByte(at.Source.Text[:at.Start], '\n')+1]
}

// directive gives the words of a line that is one "{# increlab: … #}" comment, or none if any is not a name or a part of a path.
func directive(line string) (words []string, found bool) {
	comment, opened := strings.CutPrefix(strip(line), "{#")
	comment, closed := strings.CutSuffix(comment, "#}")
	comment, found = strings.CutPrefix(strip(strings.Trim(comment, "-")), "increlab:")
	if !opened || !closed || !found {
		return nil, false
	}
	if words = strings.Fields(comment); len(words) > 0 && words[0] != "file" && slices.ContainsFunc(words, func(word string) bool { return strings.ContainsAny(word, `.,-'"#{}`) }) {
		return nil, true
	}
	return words, true
}
