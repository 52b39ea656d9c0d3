package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Shape is what can be told of a model's columns.
type Shape struct {
	// Known are the columns that have names, and All is those with a placeholder for each gap.
	Known, All []scenario.Column
	// Gap says why some are not known.
	Gap messages.Text
	// Unlisted are the relations of unknown columns that the model selects * from.
	Unlisted []dbt.Relation

	model *dbt.Model
	// sql is the model on a first run; empty when that cannot be compiled.
	sql string
}

// Shape takes the scenario's columns, or else those of a first run. What that run lacks joins the model's doubts.
// It fails only on a template that runs away.
func (m *Model) Shape() (*Shape, error) {
	sql, err := standin.FirstRun(m.Model)
	if diag.CodeOf(err) == diag.LimitExceeded {
		return &Shape{}, err
	}
	s := &Shape{Known: m.Scenario.Columns, All: m.Scenario.Columns, model: m.Model, sql: sql}
	if len(s.Known) > 0 {
		return s, nil
	}
	// SQL that is too deep to read has no columns to offer, and stops only a pane that needs them.
	inferred, _ := standin.Infer(m.Model, sql)
	s.Known, s.All = inferred.Columns, slices.Clone(inferred.Columns)
	for _, gap := range slices.Backward(inferred.Gaps) {
		if len(gap.Table) == 3 {
			s.Unlisted = slices.Insert(s.Unlisted, 0, dbt.Relation{Database: gap.Table[0], Schema: gap.Table[1], Identifier: gap.Table[2]})
		}
		s.All, s.Gap = slices.Insert(s.All, gap.Index, scenario.Column{Name: gap.Label}), gap.Message
	}
	if len(s.All) == 0 {
		s.All, s.Gap = []scenario.Column{{Name: diag.Placeholder("columns")}}, messages.New("compare.no_select")
	}
	return s, nil
}

// LikelyKey is the column that looks most like an identifier, or else the first, or else a placeholder.
func (s *Shape) LikelyKey() string {
	if len(s.Known) == 0 {
		return diag.Placeholder("key")
	}
	return cmp.Or(GuessRoles(s.model.Name, s.Known).Key, s.Known[0].Name)
}

// LikelyTime is the column that looks most like the time of an event, or else a placeholder, with its TimeType.
func (s *Shape) LikelyTime() (name, dataType string) {
	if name = GuessRoles(s.model.Name, s.Known).EventTime; name == "" {
		return diag.Placeholder("time column"), "timestamp"
	}
	return name, s.TimeType(name)
}

// TimeType gives, in lower case, the type of a column that the config treats as a time.
func (s *Shape) TimeType(name string) string {
	column := scenario.Column{Name: name}
	if i := samples.ColumnAt(s.Known, name); i >= 0 {
		column = s.Known[i]
	}
	return strings.ToLower(string(cmp.Or(TimeKind(column), typed.Timestamp)))
}
