//go:build cgo

package soundness

import (
	"cmp"
	"flag"
	"strconv"
	"testing"

	"github.com/increlab/increlab/core/testkit/models"
)

var count = flag.Int("models", 0, "how many generated models each property tries, for a long run")

// eachModel makes a subtest of each model, named by its seed. Shrinking one would take minutes, and it is a few lines as it is.
func eachModel(t *testing.T, usually int, test func(t *testing.T, seed int, m models.Model)) {
	for seed := range cmp.Or(*count, usually) {
		t.Run(strconv.Itoa(seed), func(t *testing.T) { test(t, seed, models.Any().Example(seed)) })
	}
}
