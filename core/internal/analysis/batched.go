package analysis

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
)

// CutToBatch reports whether dbt filters an input to the batch somewhere in the SELECT. It does not where .render() opts out.
func (m *Model) CutToBatch(input *dbt.Input) bool {
	if input == nil || !input.Batched() || !m.Config.IsMicrobatch() {
		return false
	}
	if m.batchSQL == nil {
		model := m.LaterRun()
		model.Consulted = new(dbt.Consulted)
		// A SELECT that cannot be rendered shows no filter.
		sql, _ := model.CompileBatch(standin.New(model), model.Now)
		m.batchSQL = &sql
	}
	filtered := "(select * from " + m.Render(input.Relation) + " where "
	// The model's own text may spell the same around an input that opted out.
	return strings.Count(*m.batchSQL, filtered) > strings.Count(m.Incremental().SQL, filtered)
}
