// Package keyed rewrites a model to append, or to merge or delete by its key.
package keyed

import "github.com/increlab/increlab/core/internal/rewrite/draft"

// Write is a draft.Writer.
func Write(*draft.Subject) ([]draft.Candidate, error) { return nil, nil }
