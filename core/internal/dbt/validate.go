package dbt

import (
	"slices"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// validate refuses what dbt-core refuses while parsing, whatever the adapter.
func (c *Config) validate() error {
	for _, entry := range c.values.Entries() {
		key := keyText(entry.Key)
		if wanted := typeWanted(key, entry.Value); !wanted.IsZero() {
			return wrongType(key, wanted, entry.Value).At(c.Place(key))
		}
	}
	if c.Contracted && c.Materialized == "incremental" && c.OnSchemaChange != "append_new_columns" && c.OnSchemaChange != "fail" {
		return diag.New(diag.InvalidConfig, messages.New("dbt.contract_schema_change")).
			At(c.Place("on_schema_change")).At(c.Place("contract"))
	}
	return nil
}

// typeWanted says what a key takes, or nothing when value will do.
func typeWanted(key string, value jinja.Value) messages.Text {
	_, isString := value.(jinja.String)
	_, isBool := value.(jinja.Bool)
	mapping, isMapping := value.(*jinja.Dict)
	switch {
	case key == "materialized" && !isString,
		hasWord("alias schema database group incremental_strategy on_schema_change", key) && !isString && !IsNone(value):
		return messages.New("dbt.wants_string")
	case key == "enabled" && !isBool, key == "full_refresh" && !isBool && !IsNone(value):
		return messages.New("dbt.wants_bool")
	case (key == "unique_key" || key == "tags") && !isString && !IsNone(value) && !isStringList(value):
		return messages.New("dbt.wants_strings")
	case key == "persist_docs" && !isMapping:
		return messages.New("dbt.wants_mapping")
	case key == "contract" && isMapping && (!isBoolOrMissing(mapping.Get("enforced")) || !isBoolOrMissing(mapping.Get("alias_types"))):
		return messages.New("dbt.wants_contract")
	}
	return messages.Text{}
}

func isBoolOrMissing(value jinja.Value) bool {
	_, ok := value.(jinja.Bool)
	return ok || value == nil
}

func isStringList(value jinja.Value) bool {
	list, ok := value.(*jinja.List)
	return ok && !slices.ContainsFunc(list.Items, func(item jinja.Value) bool {
		_, isString := item.(jinja.String)
		return !isString
	})
}

func wrongType(key string, wanted messages.Text, got jinja.Value) *diag.Error {
	return diag.New(diag.InvalidConfig, WrongType(key, wanted, got))
}

// WrongType says that the value at a path of config keys is not of the kind wanted.
func WrongType(path string, wanted messages.Text, got jinja.Value) messages.Text {
	return messages.New("dbt.config_type", "key", path, "wanted", wanted, "got", Describe(got))
}

// unmodelled lists what would change dbt's jobs and is not shown.
func (m *Model) unmodelled() []Assumption {
	found := m.file.assumptions()
	for _, key := range append([]string{"grants", "persist_docs"}, m.Traits.Unmodelled...) {
		if m.Config.Setting(key).True() {
			found = append(found, Assumption{Code: "config_not_modelled", Name: key, Message: messages.New("dbt.config_not_modelled", "key", key)})
		}
	}
	return append(found, m.uninlined()...)
}
