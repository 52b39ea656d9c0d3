package dbt

import (
	"strings"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
)

type yamlRenderer struct {
	project *Project
	thread  *jinja.Thread
	// converted is the last text that went through as_bool, as_number or as_native, and native what it stands for.
	converted string
	native    jinja.Value
	// refusal is why it cannot be converted. As in dbt, that matters only if the text is all that is printed.
	refusal error
}

func (m *Model) newYAMLRenderer() *yamlRenderer {
	c := m.newContext(nil)
	c.requiresVars, c.rawVars = true, m.file.File == nil || !m.file.IsProject()
	r := &yamlRenderer{project: m.project}
	// A properties file sees neither the model nor any macro.
	r.thread = c.guessing(&jinja.Thread{Globals: c.baseGlobal, Filters: r.filter})
	return r
}

// render copies value, so that a model that changes its config cannot reach the next one.
func (r *yamlRenderer) render(value jinja.Value) (jinja.Value, error) {
	switch value := value.(type) {
	case jinja.String:
		return r.renderText(string(value))
	case *jinja.List:
		list := jinja.NewList()
		for _, item := range value.Items {
			rendered, err := r.render(item)
			if err != nil {
				return nil, err
			}
			list.Items = append(list.Items, rendered)
		}
		return list, nil
	case *jinja.Dict:
		return r.renderDict(value)
	}
	// dbt turns YAML's dates back into ISO text.
	if _, isDate := python.AsTime(value); isDate {
		return python.FromJSON(python.ToJSON(value)), nil
	}
	return value, nil
}

// renderText keeps the type of a value that is all that a text prints.
func (r *yamlRenderer) renderText(text string) (jinja.Value, error) {
	if !hasJinja(text) {
		return jinja.String(text), nil
	}
	template, err := r.project.snippet(text)
	if err != nil {
		return nil, err
	}
	r.native = nil
	value, err := template.RenderNative(r.thread)
	if err != nil {
		return nil, err
	}
	if marked, isText := value.(jinja.String); isText && r.native != nil && string(marked) == r.converted {
		return r.native, r.refusal
	}
	_, isTime := python.AsTime(value)
	if fresh, plain := (copier{}).copy(value); plain && !isTime {
		return fresh, nil
	}
	printed, err := jinja.Str(r.thread, value)
	return jinja.String(printed), err
}

func (r *yamlRenderer) renderDict(value *jinja.Dict) (jinja.Value, error) {
	mapping := jinja.NewDict()
	for _, entry := range value.Entries() {
		rendered, err := r.render(entry.Value)
		if err == nil {
			err = mapping.Put(r.thread, entry.Key, rendered)
		}
		if err != nil {
			return nil, err
		}
	}
	return mapping, nil
}

func (r *yamlRenderer) filter(name string) jinja.Value {
	if !hasWord("as_bool as_number as_native as_text", name) {
		return modelFilter(name)
	}
	return jinja.NewFunction(name, func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var value jinja.Value
		if err := args.Unpack(name, "value", &value); err != nil {
			return nil, err
		}
		text, err := jinja.Str(t, value)
		if err != nil {
			return nil, err
		}
		if name == "as_text" {
			r.native = nil
			return jinja.String(text), nil
		}
		r.converted, r.native, r.refusal = text, r.literal(text), nil
		if kind := r.native.TypeName(); name == "as_bool" && kind != "bool" || name == "as_number" && kind != "int" && kind != "float" {
			r.refusal = templateError(messages.New("dbt.cannot_convert", "filter", name, "value", Describe(value))).At(t.Place())
		}
		return jinja.String(text), nil
	})
}

// literal reads text as a Python literal, or leaves it a string. Python's booleans, unlike Jinja's, are capitalised.
func (r *yamlRenderer) literal(text string) jinja.Value {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" || !strings.ContainsAny(trimmed[:1], `TFN[{("'+-.0123456789`) {
		return jinja.String(text)
	}
	template, err := r.project.snippet("{{ " + trimmed + " }}")
	if err != nil {
		return jinja.String(text)
	}
	value, err := template.RenderValue(new(jinja.Thread))
	isArithmetic := err == nil && value.TypeName() == "int" && strings.ContainsAny(trimmed[1:], "+-*/%")
	if _, undefined := findUndefined(value, new(int)); err != nil || undefined || isArithmetic {
		return jinja.String(text)
	}
	return value
}
