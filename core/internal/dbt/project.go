package dbt

import (
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/scenario"
)

// Project is a scenario's texts, parsed. Scenarios that share those texts can share it, one at a time.
type Project struct {
	*texts
	// Reads, once set, records what every rendering looks at.
	Reads Reads
	// AssumesOwnMacros carries on with dbt's own macros where the project replaces them. It is for callers that show no step.
	AssumesOwnMacros bool

	memory Memory
}

// texts never change, so their address stands for their content.
type texts struct {
	macroText
	source *diag.Source
	code   string
	model  *jinja.Template
	yaml   pyyaml.Document
	// written are the texts that may name an input's columns.
	written textsKey
}

// The keys under which a Memory holds parsed texts.
type (
	textsKey    struct{ model, macros, config, upstreams string }
	upstreamKey struct {
		file   diag.Source
		beside *texts
	}
	modelKey   diag.Source
	macrosKey  string
	yamlKey    string
	snippetKey string
)

// Load parses those of the model, the macros and the YAML config that memory does not hold.
func Load(s scenario.Scenario, memory Memory) (*Project, error) {
	key := textsKey{s.Model, s.Macros, s.Config, strings.Join(UpstreamTexts(s.Inputs), "\n")}
	parsed, err := Remember(memory, key, TreeSize*(len(s.Model)+len(s.Config))+len(s.Macros)+len(key.upstreams), func() (*texts, error) {
		t := &texts{written: key}
		return t, t.parse(s, memory)
	})
	return &Project{texts: parsed, memory: memory}, err
}

func (t *texts) parse(s scenario.Scenario, memory Memory) error {
	err := PythonModel(s.Model)
	if err != nil {
		return err
	}
	t.macroText, err = Remember(memory, macrosKey(s.Macros), TreeSize*len(s.Macros), func() (macroText, error) {
		return loadMacros(&diag.Source{Name: "macros", Text: s.Macros})
	})
	if err == nil && strings.TrimSpace(s.Config) != "" {
		t.yaml, err = Remember(memory, yamlKey(s.Config), TreeSize*len(s.Config), func() (pyyaml.Document, error) {
			return pyyaml.LoadFragment(&diag.Source{Name: "config", Text: s.Config})
		})
	}
	if err != nil {
		return err
	}
	return t.parseModel(&diag.Source{Name: "model", Text: s.Model}, memory)
}

func (t *texts) parseModel(file *diag.Source, memory Memory) (err error) {
	t.source, t.code = file, strip(file.Text)
	t.model, err = Remember(memory, modelKey(*file), TreeSize*len(file.Text), func() (*jinja.Template, error) {
		// dbt strips the file first. Parsing a range keeps positions true to the editor.
		start := len(file.Text) - len(strings.TrimLeftFunc(file.Text, lex.IsSpace))
		return jinja.ParseRange(file, start, start+len(t.code))
	})
	return orSnapshot(err)
}

// withModel is the project with an upstream model's file in place of the model's.
func (p *Project) withModel(file *diag.Source) (_ *Project, err error) {
	other := *p
	other.Reads.Meta = p.Reads.InputMeta
	other.texts, err = Remember(p.memory, upstreamKey{*file, p.texts}, TreeSize*len(file.Text), func() (*texts, error) {
		t := *p.texts
		return &t, t.parseModel(file, p.memory)
	})
	return &other, err
}

// render evaluates a text that dbt renders apart from the model: a hook, a var or a YAML value.
func (p *Project) render(t *jinja.Thread, text string) (string, error) {
	if !hasJinja(text) {
		return text, nil
	}
	template, err := p.snippet(text)
	if err != nil {
		return "", err
	}
	if err := t.Enter(); err != nil {
		return "", err
	}
	defer t.Leave()
	output, err := template.Render(t)
	return output.Text, err
}

func (p *Project) snippet(text string) (*jinja.Template, error) {
	return Remember(p.memory, snippetKey(text), TreeSize*len(text), func() (*jinja.Template, error) { return jinja.Parse(&diag.Source{Text: text}) })
}

// hasJinja is dbt's test of whether a text is worth rendering. One that is not keeps even its CRLFs.
func hasJinja(text string) bool {
	for _, mark := range []string{"{{", "{%", "{#", "}}", "%}", "#}"} {
		if strings.Contains(text, mark) {
			return true
		}
	}
	return false
}

// strip is Python's str.strip.
func strip(text string) string { return strings.TrimFunc(text, lex.IsSpace) }
