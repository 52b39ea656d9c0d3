package project

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/scenario"
)

// tested is what a node's data tests and constraints promise of its columns.
type tested struct {
	primary, notNull []string
	unique           [][]string
}

// testedBy reads a node's entry in a properties file, and its columns'.
func testedBy(entry scenario.Object, columns []scenario.Object) (t tested) {
	t.addEntry(entry, "")
	for _, column := range columns {
		t.addEntry(column, text(column, "name"))
	}
	return t
}

// addConstraints takes a column's, or with no column, a model's.
func (t *tested) addConstraints(constraints []scenario.Object, column string) {
	for _, constraint := range constraints {
		columns := texts(get(constraint, "columns"))
		if column != "" {
			columns = []string{column}
		}
		t.add(text(constraint, "type"), columns)
	}
}

func (t *tested) addEntry(entry scenario.Object, column string) {
	t.addConstraints(objects(entry, "constraints"), column)
	for _, test := range listOf(get(entry, "data_tests", "tests")) {
		name, arguments := scalarText(test), scenario.Object(nil)
		if spelled, _ := test.(scenario.Object); get(spelled, "test_name") != nil {
			name, arguments = text(spelled, "test_name"), spelled
		} else if len(spelled) == 1 {
			name, arguments = spelled[0].Key, object(spelled, spelled[0].Key)
		}
		t.addTest(name, column, slices.Concat(arguments, object(arguments, "arguments"), object(arguments, "config")))
	}
}

// addTest takes a test's arguments and its config together. One that is off, or looks at only some rows, promises nothing.
func (t *tested) addTest(name, column string, settings scenario.Object) {
	if disabled(settings) || get(settings, "where", "row_condition") != nil {
		return
	}
	columns := texts(get(settings, "combination_of_columns", "column_list", "column_names", "column_name"))
	if len(columns) == 0 {
		columns = []string{column}
	}
	t.add(name[strings.LastIndex(name, ".")+1:], columns)
}

func (t *tested) add(promise string, columns []string) {
	switch promise {
	case "primary_key":
		t.primary = append(t.primary, columns...)
	case "not_null", "expect_column_values_to_not_be_null":
		t.notNull = append(t.notNull, columns...)
	case "unique", "unique_combination_of_columns", "expect_column_values_to_be_unique", "expect_compound_columns_to_be_unique":
		t.unique = append(t.unique, columns)
	}
}

// loadedAtField takes a table's over its source's, even where that is null, and either over dbt_project.yml's.
func loadedAtField(inherited, source, table scenario.Object) string {
	for _, layer := range []scenario.Object{object(table, "config"), table, object(source, "config"), source, inherited} {
		if field, stated := layer.Get("loaded_at_field"); stated {
			return scalarText(field)
		}
	}
	return ""
}

// manifestTest is a generic test among a manifest's nodes.
type manifestTest struct {
	Attached string `json:"attached_node"`
	Depends  struct {
		Nodes []string `json:"nodes"`
	} `json:"depends_on"`
	Metadata struct {
		Name      string          `json:"name"`
		Arguments scenario.Object `json:"kwargs"`
	} `json:"test_metadata"`
	Config struct {
		Where any `json:"where"`
	} `json:"config"`
}

// attachTests runs once every node is read. A source's test names its table only as what it depends on.
func (m *manifest) attachTests() {
	for _, test := range m.tests {
		n := m.byID[test.Attached]
		if n == nil && len(test.Depends.Nodes) == 1 {
			n = m.byID[test.Depends.Nodes[0]]
		}
		if n != nil && test.Config.Where == nil {
			n.tested.addTest(test.Metadata.Name, "", test.Metadata.Arguments)
		}
	}
}
