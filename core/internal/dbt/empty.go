package dbt

import (
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// EmptyModel is the code of a model that has no SQL.
const EmptyModel = "empty_model"

// RequireSQL refuses a compiled SELECT that has nothing but comments. A custom materialization may need no more.
func (m *Model) RequireSQL(compiled string) error {
	builtIn := hasWord("incremental table view ephemeral materialized_view", m.Config.Materialized)
	if !builtIn || !m.Config.Enabled || m.Doubts.Needed || syntax.HasWords(compiled, m.Traits.Dialect) {
		return nil
	}
	return diag.New(EmptyModel, messages.New("dbt.empty_model"))
}
