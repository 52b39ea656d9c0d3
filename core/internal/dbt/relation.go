package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/template/jinja"
)

// Kind is what a relation is.
type Kind string

// The kinds of relation.
const (
	Absent    Kind = ""
	TableKind Kind = "table"
	ViewKind  Kind = "view"
)

// Relation names a table or a view. An empty part is left out.
type Relation struct {
	Database, Schema, Identifier string
}

// Path is the relation's name without quotes, as an API takes it.
func (r Relation) Path() string {
	return r.Render("")
}

// Render is the relation's name with each part in quotes.
func (r Relation) Render(quote string) string {
	return r.render([3]string{quote, quote, quote}, [3]bool{})
}

// Named returns the relation called identifier that lies beside r.
func (r Relation) Named(identifier string) Relation {
	r.Identifier = identifier
	return r
}

// Suffixed adds suffix to the identifier, first shortening that to fit within longest characters.
func (r Relation) Suffixed(suffix string, longest int) Relation {
	name := []rune(r.Identifier)
	return r.Named(string(name[:max(0, min(len(name), longest-len(suffix)))]) + suffix)
}

var partNames = []string{"database", "schema", "identifier"}

func (r *Relation) parts() [3]*string { return [3]*string{&r.Database, &r.Schema, &r.Identifier} }

func (r Relation) render(quotes [3]string, omitted [3]bool) string {
	text := make([]byte, 0, 128)
	for i, part := range [...]string{r.Database, r.Schema, r.Identifier} {
		if part != "" && !omitted[i] {
			text = append(append(append(append(text, '.'), quotes[i]...), part...), quotes[i]...)
		}
	}
	return string(text[min(1, len(text)):])
}

// relationValue is a relation inside a template: this, or what ref and source return.
type relationValue struct {
	Relation
	context *context
	kind    Kind
	bare    [3]bool
	omitted [3]bool
	// eventTime is the column by which the running batch filters the relation, if it does.
	eventTime string
	// location is printed in place of the name.
	location string
}

func (*relationValue) TypeName() string { return "Relation" }

func (r *relationValue) Repr() string { return "<Relation " + r.unfiltered() + ">" }

func (r *relationValue) HashKey() string { return r.unfiltered() }

func (r *relationValue) Equal(other jinja.Value) bool {
	that, ok := other.(*relationValue)
	return ok && that.unfiltered() == r.unfiltered() && that.kind == r.kind
}

func (r *relationValue) Str() string {
	if r.eventTime == "" {
		return r.unfiltered()
	}
	c := r.context
	text := c.Adapter.FilterInput(r.Relation, r.unfiltered(), r.eventTime, *c.batch)
	c.filters[text] = filtered{r.Identifier, r.unfiltered()}
	return text
}

func (r *relationValue) unfiltered() string {
	if r.location != "" {
		return r.location
	}
	return r.context.inCase(r.render(r.context.quotes(r.bare), r.omitted))
}

func (m *Model) inCase(rendered string) string {
	if m.Traits.LowersRelations {
		return strings.ToLower(rendered)
	}
	return rendered
}

func (*relationValue) AttrNames() []string {
	return append([]string{"name", "table", "type", "is_table", "is_view", "render", "include", "quote", "incorporate"}, partNames...)
}

func (r *relationValue) Attr(_ *jinja.Thread, name string) (jinja.Value, error) {
	if alias, ok := r.context.Traits.RelationAliases[name]; ok {
		name = alias
	}
	switch name {
	case "database", "schema", "identifier":
		if name == "database" && r.context.Traits.NoDatabase {
			return jinja.None, nil
		}
		return optional(*r.parts()[slices.Index(partNames, name)]), nil
	case "name", "table":
		return optional(r.Identifier), nil
	case "type":
		return optional(string(r.kind)), nil
	case "is_table", "is_view", "is_cte", "is_materialized_view":
		return jinja.Bool("is_"+string(r.kind) == name), nil
	case "get":
		return jinja.NewFunction(name, r.get), nil
	case "metadata":
		return dict("type", jinja.String("Relation")), nil
	}
	return r.method(name), nil
}

// Index and Keys make a relation a mapping, which is how packages such as dbt_utils tell one from a string.
func (r *relationValue) Index(t *jinja.Thread, key jinja.Value) (jinja.Value, error) {
	return r.Attr(t, keyText(key))
}

func (*relationValue) Keys() []jinja.Value { return jinja.StringList(partNames).Items }

func (r *relationValue) get(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var key, fallback jinja.Value
	if err := args.Unpack("get", "key", &key, "default?", &fallback); err != nil {
		return nil, err
	}
	if value, err := r.Index(t, key); value != nil || err != nil {
		return value, err
	}
	return fallback, nil
}

func (r *relationValue) method(name string) jinja.Value {
	if spell := r.context.Traits.RelationSpellings[name]; spell != nil {
		return constant(name, jinja.String(spell(r.Relation)))
	}
	switch name {
	case "render":
		return constant(name, jinja.String(r.unfiltered()))
	case "without_identifier":
		changed := *r
		changed.Identifier, changed.eventTime = "", ""
		return constant(name, &changed)
	case "include", "quote":
		return jinja.NewFunction(name, func(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
			return r.withPolicy(name, args)
		})
	case "incorporate":
		return jinja.NewFunction(name, r.incorporate)
	case "replace_path":
		return jinja.NewFunction(name, func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
			return r.incorporate(t, jinja.Positional(keywordDict(args)))
		})
	}
	return nil
}

func (r *relationValue) withPolicy(method string, args jinja.Args) (jinja.Value, error) {
	changed := *r
	off := &changed.omitted
	if method == "quote" {
		off = &changed.bare
	}
	on := [3]bool{!off[0], !off[1], !off[2]}
	err := args.Unpack(method, "database??", &on[0], "schema??", &on[1], "identifier??", &on[2])
	*off = [3]bool{!on[0], !on[1], !on[2]}
	return &changed, err
}

func (r *relationValue) incorporate(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	changed, path, kind := *r, jinja.NewDict(), string(r.kind)
	if err := args.Unpack("incorporate", "path??", &path, "type??", &kind); err != nil {
		return nil, err
	}
	changed.kind = Kind(kind)
	for i, part := range changed.parts() {
		if value := path.Get(partNames[i]); value != nil {
			text, err := textOrEmpty(t, value)
			if err != nil {
				return nil, err
			}
			*part = text
		}
	}
	return &changed, nil
}
