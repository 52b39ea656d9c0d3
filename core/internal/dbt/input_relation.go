package dbt

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/scenario"
)

// listed is what the scenario says of an input.
func (m *Model) listed(wanted scenario.Input) scenario.Input {
	if m.recording != nil {
		named := wanted.Identity()
		m.note("input "+named.Source, named.Ref+named.Table, func(c *context, _ string) string {
			input := c.stated(named)
			return spellData(input.Database, input.Schema, input.Identifier, input.Path, input.Node, input.Config)
		})
	}
	return m.stated(wanted)
}

func (m *Model) stated(wanted scenario.Input) scenario.Input {
	if i := slices.IndexFunc(m.Scenario.Inputs, func(listed scenario.Input) bool { return SameInput(listed, wanted) }); i >= 0 {
		return m.Scenario.Inputs[i]
	}
	return wanted
}

// inputRelation names an input: by the parts that the scenario states, and otherwise as dbt would.
// A ref to one version of a model is listed under that version's name, such as "orders_v2".
func (m *Model) inputRelation(wanted scenario.Input, version string) (Relation, error) {
	wanted.Ref += version
	return m.relationOf("model", m.listed(wanted))
}

func (m *Model) relationOf(kind string, input scenario.Input) (Relation, error) {
	relation := Relation{m.Target.Database, input.Source, input.Table}
	stated := [3]string{input.Database, input.Schema, input.Identifier}
	if input.Ref != "" && slices.Contains(stated[:], "") {
		var settings []setting
		for _, member := range input.Config {
			settings = append(settings, setting{key: member.Key, value: python.FromJSON(member.Value)})
		}
		config, err := mergeConfig(settings, "")
		if err == nil {
			config.watchMeta(m.project.Reads.InputMeta)
			relation, err = m.nameRelation(subject{kind: kind, name: NodeName(input), file: input.Path, properties: input.Node, config: config})
		}
		if err != nil {
			return relation, err
		}
	}
	for i, part := range relation.parts() {
		text, err := m.statedText(stated[i])
		if err != nil {
			return relation, err
		}
		*part = cmp.Or(text, *part)
	}
	return relation, nil
}

// statedText renders a text that comes from a properties file. None is empty.
func (m *Model) statedText(text string) (string, error) {
	if !hasJinja(text) {
		return text, nil
	}
	rendered, err := m.newYAMLRenderer().render(jinja.String(text))
	if err != nil || IsNone(rendered) {
		return "", err
	}
	return strip(keyText(rendered)), nil
}

// listedRef finds the input that describes a ref. The suffix is left where a version has no description of its own.
func (m *Model) listedRef(owner, name, suffix string) (ref, rest string) {
	if owner == "" && suffix == "" {
		return name, ""
	}
	m.note("ref "+owner+" "+suffix, name, func(c *context, name string) string { return spellData(c.findRef(owner, name, suffix)) })
	return m.findRef(owner, name, suffix)
}

func (m *Model) findRef(owner, name, suffix string) (ref, rest string) {
	for _, ref := range []string{owner + "." + name + suffix, owner + "." + name, name + suffix, name} {
		at := slices.IndexFunc(m.Scenario.Inputs, func(listed scenario.Input) bool { return listed.Ref == ref })
		if at < 0 {
			continue
		}
		listed := m.Scenario.Inputs[at]
		described := len(listed.Columns) > 0 || listed.CSV != "" || listed.Model != ""
		if suffix == "" || versionSuffix(versionIn(listed.Node)) == suffix || ref == name+suffix && described {
			return ref, ""
		}
	}
	return name, suffix
}
