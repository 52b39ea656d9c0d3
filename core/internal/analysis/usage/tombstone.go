package usage

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// readTombstones finds the flags by which a post-hook deletes from the table. The SELECT keeps such a row and the hook
// removes it, also after a full refresh, so a row that is made up with the flag set would only look lost.
func (u *Usage) readTombstones() {
	model := u.model.Copy()
	for _, job := range model.HookJobs(standin.New(model), dbt.PostHook) {
		script, err := syntax.Parse(job.SQL, model.Traits.Dialect)
		if err != nil {
			continue
		}
		for _, statement := range script.Statements {
			if n, ok := statement.(*syntax.Delete); ok && flagIn(n.Where) != "" {
				flag, _ := u.lookup(u.output, flagIn(n.Where), false)
				for _, c := range flag.held {
					if c.Wanted, c.Tombstone = []string{"false"}, true; c.Kind().IsNumber() {
						c.Wanted = []string{"0"}
					}
				}
			}
		}
	}
}

// flagIn is the column of a condition that asks only whether it is true, or "".
func flagIn(condition syntax.Expr) string {
	switch x := condition.(type) {
	case *syntax.Path:
		return x.Parts[len(x.Parts)-1].Text
	case *syntax.Is:
		if x.What == "TRUE" && !x.Not {
			return flagIn(x.X)
		}
	case *syntax.Binary:
		if value, ok := x.Right.(*syntax.Literal); ok && x.Op == "=" && (strings.EqualFold(value.Value, "true") || value.Value == "1") {
			return flagIn(x.Left)
		}
	}
	return ""
}
