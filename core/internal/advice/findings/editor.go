package findings

import (
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// Editor makes the edits that fixes are made of, to the parts of what an incremental run selects.
// Each is nil unless the model itself spells that part.
type Editor struct {
	*selection.Selection
	filter *filter
}

// Editor is that of the subject's incremental SELECT.
func (s *Subject) Editor() Editor { return Editor{s.filtered().Selection, s.filtered()} }

// Wrap puts text before and after a node.
func (e Editor) Wrap(n syntax.Node, before, after string) []edit.Edit {
	return e.filter.wrap(n, before, after)
}

// Replace puts text in place of a span.
func (e Editor) Replace(span syntax.Span, text string) []edit.Edit {
	return e.filter.replace(span.Start, span.End, text)
}

// Include makes a comparison a lower bound that takes in the bound itself.
func (e Editor) Include(c *selection.Condition) []edit.Edit { return e.filter.setOperator(c, ">=") }
