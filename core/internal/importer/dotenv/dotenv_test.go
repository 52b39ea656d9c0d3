package dotenv

import (
	"maps"
	"slices"
	"testing"

	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

func TestDotenv(t *testing.T) {
	env := map[string]string{"OUTER": "o", "DBT_ENV_SECRET_K": "k"}
	skipped := Add(env, `# note
export A = one two # why
B='x # \'y\''  # why
C="l1\n
l2"
D=pa$s#1
not a line
E=${A}-${OUTER}-${NONE:-else}
OUTER=inner
F= # nothing
G
H=${DBT_ENV_SECRET_K}
I=${H}
J="open
A=last`)
	want := map[string]string{"OUTER": "o", "DBT_ENV_SECRET_K": "k", "A": "last", "B": "x # 'y'", "C": "l1\n\nl2", "D": "pa$s#1", "E": "one two-o-else", "F": ""}
	if !maps.Equal(env, want) || !slices.Equal(skipped, []int{7, 14}) {
		t.Errorf("got %q, skipping %v", env, skipped)
	}
}

func TestDotenvKeepsAQuotedValueAfterAnyLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, value := rapid.StringMatching(`[a=# \t\\${}]{0,12}`).Draw(t, "before"), rapid.StringMatching(`[a=# "\n$]{0,12}`).Draw(t, "value")
		env := map[string]string{}
		if Add(env, before+"\nKEY='"+value+"'\n"); env["KEY"] != value {
			t.Fatalf("got %q", env)
		}
	})
}
