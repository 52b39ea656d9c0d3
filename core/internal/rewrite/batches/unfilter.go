package batches

import (
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/messages"
)

// dropFilter leaves the SELECT of a first run.
func (r *rewriting) dropFilter() error {
	bare, err := r.Unfiltered()
	if err != nil {
		return err
	}
	if bare.Scenario.Model != r.text {
		r.explain("filter_removed", messages.New("batches.filter_removed"))
	}
	for _, key := range draft.WindowKeys() {
		if r.Model.Config.Setting(key).Has() {
			r.config = r.config.With(key, nil)
			r.changes = append(r.changes, draft.Change{Code: key, Key: key, Reason: messages.New("batches.window_key_removed", "key", key)})
		}
	}
	return r.read(bare.Scenario.Model)
}
