package analysis

import (
	"cmp"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// Select is the model's compiled SELECT, whole, with no batch's filters.
type Select struct {
	SQL string
	// Err is why it could not be compiled.
	Err       error
	Origins   dbt.Origins
	Consulted dbt.Consulted

	model *dbt.Model
	// script and unheaded are set once parsed is. unheaded leaves out the placeholders above the SELECT, and is nil where there are none.
	script, unheaded *syntax.Script
	parsed           bool
	// clocked lists the words that differ in a run at another time. It is nil until somebody asks.
	clocked []syntax.Span
}

func compile(model *dbt.Model) *Select {
	s := &Select{model: model}
	model.Consulted = &s.Consulted
	s.SQL, s.Origins, s.Err = model.CompileTraced(standin.New(model))
	return s
}

// Script is nil when the model could not be compiled, or is too deep to parse.
func (s *Select) Script() *syntax.Script { return s.parse().script }

// Headed reports whether placeholders stand above the SELECT.
func (s *Select) Headed() bool { return s.parse().unheaded != nil }

func (s *Select) belowHead() *syntax.Script { return cmp.Or(s.parse().unheaded, s.Script()) }

type unheadedKey struct {
	dialect syntax.Dialect
	sql     string
}

func (s *Select) parse() *Select {
	if s.parsed || s.Err != nil {
		return s
	}
	s.script, s.parsed = standin.Parse(s.model, s.SQL), true
	s.unheaded, _ = dbt.Remember(s.model.Memory(), unheadedKey{s.model.Traits.Dialect, s.SQL}, len(s.SQL), func() (*syntax.Script, error) {
		if unheaded := syntax.BlankPrelude(s.SQL, s.model.Traits.Dialect); unheaded != s.SQL {
			return standin.Parse(s.model, unheaded), nil
		}
		return nil, nil
	})
	return s
}
