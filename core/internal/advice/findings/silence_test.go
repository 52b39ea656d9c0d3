package findings

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/dbt/codes"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

func TestALeadingCommentIsFoundWhateverFollows(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"{{", "}}", "{%", "%}", "{#", "#}", "{% raw %}", "endraw", "'", `"`, `\`, "--", "/*", "*/", "\n", "{", "}", "注", codes.Marker})
	rapid.Check(t, func(t *rapid.T) {
		const comment = "-- increlab: ignore key_ignored"
		found := modelComments(comment+"\n"+strings.Join(rapid.SliceOf(pieces).Draw(t, "rest"), ""), syntax.GoogleSQL)
		if !slices.Contains(found, comment) {
			t.Fatalf("got %q", found)
		}
	})
}
