package emulate

import (
	"encoding/hex"
	"errors"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

const multipleMatchesKey = "emulate.multiple_matches"

// raised matches only at the start of DuckDB's message, as other errors quote the statement and the user's values.
var raised = lazy.Regexp(`^Invalid Input Error: (` + duck.RejectMark + `|` + duck.UnsupportedMark + `)([\w.]+)(?::([0-9a-f]+))?`)

// raiseAbout is duck.Raise for a message that names a column.
func raiseAbout(key, column string) string {
	return duck.Raise(key + ":" + hex.EncodeToString([]byte(column)))
}

func engineError(err error) error { return engine.Explain(err, explain) }

// explain blames the warehouse only for what a value caused. Anything else is a shortcoming of the translation.
func explain(f engine.Failure) error {
	switch match := raised().FindStringSubmatch(f.Line); {
	case match != nil:
		return raisedError(match[1], match[2], match[3])
	case strings.HasPrefix(f.Detail, "More than one row returned by a subquery"):
		return duck.Reject(messages.New("emulate.subquery_rows"))
	case f.Kind == "Conversion" && !strings.HasPrefix(f.Detail, "Unimplemented"), f.Kind == "Out of Range", f.Kind == "Divide by Zero":
		return duck.Reject(messages.New("emulate.bad_value", "detail", f.Detail))
	}
	return diag.New(duck.UnsupportedSQL, messages.New("emulate.engine_failed", "detail", f.Line))
}

func raisedError(mark, key, hexColumn string) error {
	message := messages.New(key)
	if column, err := hex.DecodeString(hexColumn); err == nil && len(column) > 0 {
		message = messages.New(key, "column", string(column))
	}
	switch {
	case key == multipleMatchesKey:
		return diag.New(engine.MergeMultipleMatches, message)
	case mark == duck.UnsupportedMark:
		return diag.New(duck.UnsupportedSQL, message)
	}
	return duck.Reject(message)
}

// named puts the warehouse's name in the message of an error, which may be nil.
func (d *Database) named(err error) error {
	if failure, ok := errors.AsType[*diag.Error](err); ok {
		failure.Message = failure.Message.With("warehouse", d.dialect.Warehouse())
	}
	return err
}

// at gives an error the place of a node, unless it has one.
func (j *job) at(n syntax.Node, err error) error {
	failure, ok := errors.AsType[*diag.Error](err)
	if !ok {
		return err
	}
	placed := *failure
	return placed.At(diag.Place{Source: j.source, Start: n.Range().Start, End: n.Range().End})
}

func (j *job) reject(n syntax.Node, message messages.Text) error {
	return j.at(n, duck.Reject(message))
}

// notUnderstood leaves it to the translator to tell a syntax error from what is beyond the parser.
func (j *job) notUnderstood(n *syntax.Unknown) error {
	_, err := j.expr(n)
	return err
}
