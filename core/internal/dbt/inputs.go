package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func (c *context) ref(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	name, ok := lastName(args.Positional)
	if !ok || len(args.Positional) > 2 {
		return nil, templateError(messages.New("dbt.ref_call"))
	}
	suffix := ""
	for _, keyword := range args.Keywords {
		if (keyword.Name == "v" || keyword.Name == "version") && !IsNone(keyword.Value) {
			suffix = versionSuffix(keyword.Value)
		}
	}
	owner, _ := lastName(args.Positional[:len(args.Positional)-1])
	c.refer(Reference{Package: owner, Name: name, Version: suffix, Place: t.Place()})
	name, suffix = c.listedRef(owner, name, suffix)
	input, known := c.input(scenario.Input{Ref: name}, suffix)
	if known {
		return c.inputValue(input), nil
	}
	// dbt builds its graph from the first rendering, and refuses a ref that only the second one reaches.
	// After a guess, ours may not have gone where dbt's would.
	if guessed := len(c.branches) > 0 || c.Doubts.Needed && diag.HasPlaceholder(name); c.executing() && !guessed {
		return nil, templateError(messages.New("dbt.ref_hidden", "name", name))
	}
	c.doubtUnreadFile(name + suffix)
	relation, err := c.inputRelation(scenario.Input{Ref: name}, suffix)
	if err != nil {
		return nil, err
	}
	return c.inputValue(c.addInput(scenario.Input{Ref: name}, suffix, relation)), t.Charge(len(c.Inputs))
}

func (c *context) source(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	table, ok := lastName(args.Positional)
	if !ok || len(args.Positional) != 2 {
		return nil, templateError(messages.New("dbt.source_call"))
	}
	source, _ := lastName(args.Positional[:1])
	c.refer(Reference{Source: source, Name: table, Place: t.Place()})
	wanted := scenario.Input{Source: source, Table: table}
	input, known := c.input(wanted, "")
	if !known {
		relation, err := c.inputRelation(wanted, "")
		if err != nil {
			return nil, err
		}
		input = c.addInput(wanted, "", relation)
	}
	if err := t.Charge(len(c.Inputs)); err != nil {
		return nil, err
	}
	return c.sourceValue(input)
}

// sourceValue goes by the source's own quoting, whatever the project's.
func (c *context) sourceValue(input Input) (jinja.Value, error) {
	value := c.inputValue(input)
	relation, isRelation := value.(*relationValue)
	if !isRelation || !c.executing() {
		return value, nil
	}
	relation.bare = c.bareParts(input.Quoting)
	if input.Location == "" || !c.Traits.ReadsLocations {
		return relation, nil
	}
	location, err := c.statedText(input.Location)
	if relation.location = location; !strings.Contains(location, "(") && !strings.HasPrefix(location, "'") {
		relation.location = "'" + location + "'"
	}
	return relation, err
}

// WithoutLocations has each source that is a file read as a table, which sample rows can fill.
func WithoutLocations(s scenario.Scenario) scenario.Scenario {
	s.Inputs = slices.Clone(s.Inputs)
	for i := range s.Inputs {
		s.Inputs[i].Location = ""
	}
	return s
}

// function names a user-defined function, which like a source does not follow the project's quoting.
func (c *context) function(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	name, ok := lastName(args.Positional)
	if !ok || len(args.Positional) > 2 {
		return nil, templateError(messages.New("dbt.function_call"))
	}
	if !c.executing() {
		return c.relation(c.This, "function"), nil
	}
	c.note("functions", "", func(c *context, _ string) string { return spellData(c.Scenario.Functions) })
	owner, _ := lastName(args.Positional[:len(args.Positional)-1])
	function := scenario.Input{Ref: name}
	for _, listed := range c.Scenario.Functions {
		if listed.Ref == owner+"."+name || listed.Ref == name && function.Ref == name {
			function = listed
		}
	}
	relation, err := c.relationOf("function", function)
	value := c.relation(relation, "function")
	value.bare = c.bareParts(nil)
	return value, err
}

// lastName returns the last of some values, provided that all are strings.
func lastName(values []jinja.Value) (string, bool) {
	var name jinja.String
	for _, value := range values {
		if unknown, ok := value.(*jinja.Unknown); ok {
			value = jinja.String(unknown.Repr())
		}
		var ok bool
		if name, ok = value.(jinja.String); !ok {
			return "", false
		}
	}
	return string(name), name != ""
}

func (m *Model) addInput(met scenario.Input, version string, relation Relation) Input {
	met = m.listed(met)
	input := Input{Input: met, Relation: relation, version: version}
	if len(met.Columns) == 0 && met.CSV != "" {
		// Rows that cannot be read say nothing of the columns, and stop only a run on them.
		table, _ := m.project.Samples(met)
		input.Known = table.Columns
	} else {
		input.Known = m.project.asNamed(met.Columns, met)
	}
	m.Inputs = append(m.Inputs, input)
	return input
}

func (c *context) inputValue(input Input) jinja.Value {
	// While dbt parses it has no graph yet, and every input is the model itself.
	if !c.executing() {
		return c.relation(c.This, Absent)
	}
	value := c.relation(input.Relation, Absent)
	if input.upstream != nil {
		value = c.cteValue(input)
	}
	if c.batch != nil {
		value.eventTime = input.EventTime
	}
	return value
}

// ShortName stands for the relation inside a placeholder.
func (r *relationValue) ShortName() string { return r.Identifier }

func (c *context) relation(relation Relation, kind Kind) *relationValue {
	return &relationValue{Relation: relation, context: c, kind: kind, bare: c.bare, omitted: [3]bool{c.Traits.NoDatabase}}
}

// Samples reads an input's rows into a table that the caller may change.
func (m *Model) Samples(input scenario.Input) (samples.Table, error) {
	table, err := samples.Read(input)
	table.Columns = m.project.asNamed(table.Columns, input)
	return table, err
}
