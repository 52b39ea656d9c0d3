package state

import (
	"testing"

	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/form/formtest"
)

func init() { testkit.Seed(20250623, 100) }

func TestMain(m *testing.M) { formtest.Main(m) }
