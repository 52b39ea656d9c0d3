package switching_test

import (
	"testing"

	"github.com/increlab/increlab/web/internal/form/formtest"
)

func TestMain(m *testing.M) { formtest.Main(m) }
