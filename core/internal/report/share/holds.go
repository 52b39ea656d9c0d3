package share

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Holds lists what is in a link, by name and never by value.
func Holds(link scenario.Link) []messages.Text {
	if isTableAlone(link.View) {
		return []messages.Text{messages.New("holds.nothing")}
	}
	lines := contents(link.Scenario)
	if len(link.View.Verdicts) > 0 {
		lines = append(lines, messages.New("holds.verdicts"))
	}
	if diff := link.View.Diff; diff != nil && diff.Pinned != nil {
		for _, line := range contents(*diff.Pinned) {
			lines = append(lines, messages.New("holds.pinned", "text", line))
		}
	}
	return lines
}

func contents(s scenario.Scenario) []messages.Text {
	lines := []messages.Text{messages.New("holds.model", "name", cmp.Or(s.Path, s.Name, scenario.DefaultName))}
	add := func(present bool, line messages.Text) {
		if present {
			lines = append(lines, line)
		}
	}
	vars := paths(slices.Concat(s.Vars, runVars(s)))
	if file, _ := readYAML(s); file != nil {
		vars = append(vars, paths(file.EffectiveVars())...)
	}
	var inputs, upstreams []string
	macros, parses := macroNames(s.Macros)
	add(strings.TrimSpace(s.Config) != "", messages.New("holds.yaml"))
	add(len(s.Node) > 0, messages.New("holds.node", "names", list(paths(s.Node))))
	add(len(s.Override) > 0, messages.New("holds.override", "names", list(paths(s.Override))))
	add(len(macros) > 0, messages.New("holds.macros", "names", list(macros)))
	add(!parses, messages.New("holds.macro_text"))
	add(len(vars) > 0, messages.New("holds.vars", "names", list(vars)))
	add(len(s.Env) > 0, messages.New("holds.env", "names", list(paths(s.Env))))
	add(s.Target != scenario.Target{}, messages.New("holds.target"))
	add(len(s.Profile) > 0, messages.New("holds.profile", "names", list(paths(s.Profile))))
	for _, input := range s.Inputs {
		if inputs = append(inputs, input.Name()); input.Model != "" {
			upstreams = append(upstreams, input.Name())
		}
	}
	add(len(inputs) > 0, messages.New("holds.inputs", "names", list(inputs)))
	add(len(upstreams) > 0, messages.New("holds.upstreams", "names", list(upstreams)))
	var functions []string
	for _, function := range s.Functions {
		functions = append(functions, function.Ref)
	}
	add(len(functions) > 0, messages.New("holds.functions", "names", list(functions)))
	add(len(s.Columns) > 0 || s.Existing != nil && len(s.Existing.Columns) > 0, messages.New("holds.columns"))
	for i, input := range s.Inputs {
		if input.CSV != "" {
			lines = append(lines, sampleRows(inputs[i], input))
		}
	}
	for i, run := range s.Timeline {
		add(run.Expect != "", messages.New("holds.expect", "number", i+1))
	}
	rows := 0
	for _, answer := range s.Answers {
		rows += len(answer.Rows)
	}
	add(len(s.Answers) > 0, messages.New("holds.answers", "count", len(s.Answers), "rows", rows))
	add(s.Scale != scenario.Scale{}, messages.New("holds.scale"))
	return lines
}

func sampleRows(name string, input scenario.Input) messages.Text {
	table, err := samples.Read(input)
	if err != nil {
		return messages.New("holds.rows_unread", "name", name)
	}
	return messages.New("holds.rows", "name", name, "count", len(table.Rows))
}

// paths names each value within an object, as in "db.name".
func paths(value any) (found []string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			found = append(found, paths(item)...)
		}
	case scenario.Object:
		if python.IsDate(value) {
			return nil
		}
		for _, member := range value {
			inner := paths(member.Value)
			for _, path := range inner {
				found = append(found, member.Key+"."+path)
			}
			if len(inner) == 0 {
				found = append(found, member.Key)
			}
		}
	}
	return found
}

func list(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}
