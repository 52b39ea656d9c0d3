package dbt

import (
	_ "embed" // The built-in macros are Jinja files.
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// utilsPackage is the one package that counts as installed in every project.
const utilsPackage = "dbt_utils"

var (
	//go:embed macros/dbt.sql
	ownMacros string
	//go:embed macros/dbt_utils.sql
	utilsMacros string

	defaultMacros = []*MacroFile{NewMacroFile(ownMacros), NewMacroFile(utilsMacros)}
)

// MacroFile is built-in Jinja, sorted into packages like a scenario's macros. It is parsed when one of them is first wanted.
//
// Besides dbt's context, its macros have the functions of "_built_in":
//   - not_modelled(name) is the body of a variant that is not reproduced, so that no default stands in for it;
//   - refuse(name, value) and require_relation(name, value) fail on an argument that dbt refuses;
//   - is_unknown(value) tells a placeholder, which is better handed on whole than guessed about.
type MacroFile struct {
	names  func() []string
	parsed func() macroText
}

// NewMacroFile wraps the text of an embedded file.
func NewMacroFile(text string) *MacroFile {
	return &MacroFile{
		names: sync.OnceValue(func() []string {
			names := strings.Split(text, "{% macro ")[1:]
			for i, definition := range names {
				names[i], _, _ = strings.Cut(definition, "(")
			}
			return names
		}),
		parsed: sync.OnceValue(func() macroText {
			// With no name to its source, an error in the file is shown at the user's call.
			parsed, err := loadMacros(&diag.Source{Text: text})
			if err != nil {
				panic(err)
			}
			return parsed
		}),
	}
}

func findMacro(files []*MacroFile, owner, name string) *jinja.Macro {
	for _, file := range files {
		if !slices.Contains(file.names(), name) {
			continue
		}
		if macro := file.parsed().packages[owner][name]; macro != nil {
			return macro
		}
	}
	return nil
}

// builtinMacro finds a macro of dbt's, of its adapter's or of dbt_utils'.
func (c *context) builtinMacro(owner, name string) jinja.Value {
	if macro := findMacro(c.Traits.Macros, owner, name); macro != nil {
		return c.inPackage(builtinScope, macro)
	}
	bare, isDefault := strings.CutPrefix(name, "default__")
	macro := findMacro(defaultMacros, owner, bare)
	switch {
	case macro == nil:
		return nil
	case !isDefault:
		return c.dispatcher(owner, macro)
	case c.Traits.Macros == nil:
		return c.refuse(func() error { return c.notModelled(bare) })
	}
	return c.inPackage(builtinScope, macro)
}

// dispatcher has the signature of a default variant. Like dbt, it passes every argument on by position,
// so that a project's variant may name them as it likes.
func (c *context) dispatcher(owner string, macro *jinja.Macro) jinja.Value {
	return packageMacro{jinja.NewFunction(macro.Name(), func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		values, err := macro.Arguments(t, args)
		if err != nil {
			return nil, calledFrom(err, t.Place())
		}
		variant, err := c.requireVariant(t, macro.Name(), owner)
		if err != nil {
			return nil, err
		}
		return c.unlessGuessed(t, owner+"."+macro.Name(), args, func() (jinja.Value, error) {
			return jinja.Call(t, variant, jinja.Positional(values...))
		})
	})}
}

// builtinScope is the package that a built-in macro runs in. No scenario can name it.
const builtinScope = "#built-in"

// builtinSupport is the global "_built_in", which only built-in macros see.
func (c *context) builtinSupport() jinja.Value {
	function := func(name string, check func(macro string, value jinja.Value) error) jinja.Value {
		return jinja.NewFunction(name, func(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
			var macro string
			var value jinja.Value = jinja.None
			if err := args.Unpack(name, "macro", &macro, "value?", &value); err != nil {
				return nil, err
			}
			return nil, check(macro, value)
		})
	}
	return &object{name: "_built_in", attr: func(name string) jinja.Value {
		switch name {
		case "is_unknown":
			return packageMacro{jinja.NewFunction(name, isUnknown)}
		case "not_modelled":
			return function(name, func(macro string, _ jinja.Value) error { return c.notModelled(macro) })
		case "refuse":
			return function(name, func(macro string, value jinja.Value) error {
				return templateError(messages.New("macros.refused", "name", macro, "value", Describe(value), "warehouse", c.Traits.Title))
			})
		case "require_relation":
			return function(name, func(macro string, value jinja.Value) error {
				if relation, ok := value.(*relationValue); ok && relation.kind == cteKind {
					return templateError(messages.New("dbt.needs_stored", "macro", macro, "name", strings.TrimPrefix(relation.Identifier, CTEPrefix)))
				}
				_, err := relationArgument(macro, jinja.Positional(value))
				return err
			})
		}
		return nil
	}}
}

func isUnknown(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var value jinja.Value
	err := args.Unpack("is_unknown", "value", &value)
	_, unknown := value.(*jinja.Unknown)
	return jinja.Bool(unknown), err
}

func (c *context) notModelled(macro string) error {
	return diag.New(diag.Unsupported, messages.New("macros.not_modelled", "name", macro, "warehouse", c.Traits.Title, "variant", c.Traits.variants(macro)[0]))
}
