// Package batches rewrites a model for microbatch.
package batches

import "github.com/increlab/increlab/core/internal/rewrite/draft"

// Write is a draft.Writer.
func Write(*draft.Subject) ([]draft.Candidate, error) { return nil, nil }
