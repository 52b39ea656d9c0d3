// Package overwrite rewrites a model to replace whole partitions, or the whole table.
package overwrite

import "github.com/increlab/increlab/core/internal/rewrite/draft"

// Write is a draft.Writer.
func Write(*draft.Subject) ([]draft.Candidate, error) { return nil, nil }
