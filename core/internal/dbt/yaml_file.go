package dbt

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/dbt/configfile"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// configFile is the scenario's YAML, which may say more than the model's config.
type configFile struct {
	*configfile.File
	selection configfile.Selection
	// ownVars are the scenario's vars, without the file's.
	ownVars scenario.Object
}

type vocabularyKey struct{ traits *Traits }

// readConfigFile puts the YAML's vars and flags beneath the scenario's own.
func (m *Model) readConfigFile() (err error) {
	source := &diag.Source{Name: "config", Text: m.Scenario.Config}
	var keys vocabulary.Keys
	if source.Text != "" { // Listing them takes longer than parsing most models.
		keys, _ = Remember(m.Memory(), vocabularyKey{m.Traits}, 0, func() (vocabulary.Keys, error) { return vocabulary.ConfigKeys(m.Traits.ConfigKeys), nil })
	}
	if m.file.File, err = configfile.Read(source, m.project.yaml, keys); err != nil {
		return err
	}
	m.file.ownVars = m.Scenario.Vars
	m.Scenario.Vars, m.Scenario.Flags = beneath(m.Scenario.Vars, m.file.Vars), beneath(m.Scenario.Flags, m.file.Flags)
	quoting, err := m.renderMapping(m.file.Quoting)
	m.Scenario.Quoting = m.Traits.QuotingOf(append(quoting, m.Scenario.Quoting...))
	m.bare = m.bareParts(m.Scenario.Quoting)
	return err
}

func (m *Model) renderMapping(found []configfile.Setting) (mapping scenario.Object, err error) {
	settings, err := m.renderSettings(found)
	for _, s := range settings {
		mapping = mapping.With(s.key, python.ToJSON(s.value))
	}
	return mapping, err
}

// beneath adds the settings that own lacks. Of two settings, the later wins.
func beneath(own scenario.Object, settings []configfile.Setting) scenario.Object {
	if len(settings) == 0 {
		return own
	}
	merged, taken := slices.Clone(own), map[string]bool{}
	for _, member := range own {
		taken[member.Key] = true
	}
	for _, s := range slices.Backward(settings) {
		if !taken[s.Key] {
			merged, taken[s.Key] = append(merged, scenario.Member{Key: s.Key, Value: python.ToDatedJSON(s.Value)}), true
		}
	}
	return merged
}

// yamlSettings picks the model's config out of the YAML. The inputs must be known, so that their entries are passed over.
func (m *Model) yamlSettings() (settings []setting, err error) {
	inputs := make([]scenario.Input, len(m.Inputs))
	for i, input := range m.Inputs {
		inputs[i] = input.Input
	}
	if m.file.selection, err = m.file.Model(m.Name, m.Scenario.Path, inputs); err != nil {
		return nil, err
	}
	return m.renderSettings(m.file.selection.Settings)
}

// renderSettings renders the Jinja in YAML values, as dbt does when it reads the file.
func (m *Model) renderSettings(found []configfile.Setting) ([]setting, error) {
	if len(found) == 0 {
		return nil, nil
	}
	allVars := m.Scenario.Vars
	defer func() { m.Scenario.Vars = allVars }()
	// dbt renders dbt_project.yml before it knows that file's vars.
	if m.file.IsProject() {
		m.Scenario.Vars = m.file.ownVars
	}
	renderer := m.newYAMLRenderer()
	settings := make([]setting, len(found))
	for i, s := range found {
		settings[i] = setting{key: m.configKey(s.Key), value: s.Value, origin: origin{layer: "config", place: s.Place}}
		// Hooks are rendered when they run.
		if hasWord("pre_hook post_hook pre-hook post-hook", s.Key) {
			if fresh, plain := (copier{}).copy(s.Value); plain {
				settings[i].value = fresh
			}
			continue
		}
		var err error
		if settings[i].value, err = renderer.render(s.Value); err != nil {
			m.Scenario.Vars = allVars
			if _, withFileVars := m.newYAMLRenderer().render(s.Value); withFileVars == nil {
				err = templateError(messages.New("configfile.var_too_early"))
			}
			return nil, calledFrom(err, s.Place)
		}
	}
	return settings, nil
}

// configKey resolves the adapter's own names for "database" and "schema", which dbt takes in config as in a profile.
func (m *Model) configKey(key string) string { return cmp.Or(m.Traits.TargetAliases[key], key) }

// applyConfigFile takes a contract's columns, and what the YAML says of the inputs. The scenario's own facts win.
func (m *Model) applyConfigFile() error {
	for i := range m.Inputs {
		if err := m.describeInput(&m.Inputs[i]); err != nil {
			return err
		}
	}
	m.Scenario.Node = beneath(m.Scenario.Node, m.file.selection.Documentation())
	if !m.Config.Contracted {
		return nil
	}
	columns, notes, err := m.file.selection.Contract()
	m.file.selection.Notes = append(m.file.selection.Notes, notes...)
	if err != nil || len(m.Scenario.Columns) > 0 {
		return err
	}
	for _, column := range columns {
		rendered, err := m.renderSettings([]configfile.Setting{column.Type})
		if err != nil {
			return err
		}
		m.Scenario.Columns = append(m.Scenario.Columns, scenario.Column{Name: column.Name, Type: keyText(rendered[0].value)})
	}
	return nil
}

func (m *Model) describeInput(input *Input) error {
	settings, err := m.renderSettings(slices.DeleteFunc(m.file.Input(input.Input), func(s configfile.Setting) bool {
		return !hasWord("event_time database schema alias identifier quoting", m.configKey(s.Key))
	}))
	if err != nil || len(settings) == 0 {
		return err
	}
	config, err := mergeConfig(settings, "")
	if err != nil {
		return err
	}
	input.EventTime = cmp.Or(input.EventTime, config.EventTime.Text())
	listed := m.listed(scenario.Input{Ref: input.Ref + input.version, Source: input.Source, Table: input.Table})
	if input.Ref == "" {
		listed.Database, listed.Schema = cmp.Or(listed.Database, config.Setting("database").Text()), cmp.Or(listed.Schema, config.Setting("schema").Text())
		listed.Identifier = cmp.Or(listed.Identifier, config.Setting("identifier").Text())
		quoting, _ := python.ToJSON(config.Setting("quoting").Value).(scenario.Object)
		input.Quoting = m.Traits.QuotingOf(append(quoting, input.Quoting...))
	} else {
		fromFile, _ := config.Object()
		listed.Config = append(fromFile, listed.Config...)
	}
	stated := m.Scenario.Inputs
	m.Scenario.Inputs = []scenario.Input{listed}
	input.Relation, err = m.inputRelation(input.Input, input.version)
	m.Scenario.Inputs = stated
	return err
}

// assumptions say what was chosen from the YAML, and what in it was left out.
func (f configFile) assumptions() (assumed []Assumption) {
	for _, note := range f.selection.Notes {
		assumed = append(assumed, Assumption{Code: note.Code, Name: note.Name, Message: note.Message})
	}
	return assumed
}
