package mend

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// deduplicated keeps the row of each key that was loaded last. Without a load time, only the user knows which row is right.
func (m *mender) deduplicated() []draft.Candidate {
	// Redshift's QUALIFY needs an alias on a table that stands just before it, which the engine would not notice.
	qualifies := slices.Contains([]string{"bigquery", "snowflake", "databricks", "duckdb"}, cmp.Or(m.Scenario.Adapter, "bigquery"))
	loaded := m.loadTime()
	if !qualifies || !m.keyed() || loaded == "" || !m.endsBeforeQualify() {
		return nil
	}
	key := strings.Join(m.Model.Config.UniqueKey.Texts(), ", ")
	source := edit.Source(m.Scenario, "model")
	end := len(strings.TrimRight(source.Text, " \t\r\n"))
	clause := edit.LineEnd(source.Text) + "qualify row_number() over (partition by " + key + " order by " + loaded + " desc) = 1"
	return proposal("deduplicated", messages.New("mend.deduplicated", "key", key, "column", loaded), []edit.Edit{edit.Replace(source, end, end, clause)})
}

// loadTime names the column of the result that holds an input's load time.
func (m *mender) loadTime() string {
	shape, _ := m.Model.Shape()
	for _, input := range m.Inputs {
		for _, column := range shape.Known {
			if v := m.stored(column.Name); v.Column != nil && v.Plain() && strings.EqualFold(v.Column.Name, input.LoadedAt) {
				return column.Name
			}
		}
	}
	return ""
}

// endsBeforeQualify reports whether the model ends in a SELECT that has no QUALIFY, and no clause that would follow one.
func (m *mender) endsBeforeQualify() bool {
	query := m.Model.Incremental().Script().OnlyQuery()
	if query == nil || query.OrderBy != nil || query.Limit != nil {
		return false
	}
	last, ok := query.Body.(*syntax.Select)
	return ok && last.Qualify == nil && last.Windows == nil
}
