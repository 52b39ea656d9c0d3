// Package mend rewrites a model within its own strategy, so that it stands an event.
package mend

import "github.com/increlab/increlab/core/internal/rewrite/draft"

// Write is a draft.Writer.
func Write(*draft.Subject) ([]draft.Candidate, error) { return nil, nil }
