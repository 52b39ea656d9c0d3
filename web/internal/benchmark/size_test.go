//go:build !js

package benchmark

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content)
	_ = packer.Close()
	return packed.Bytes()
}

func TestSizesStayWithinTheirBudgets(t *testing.T) {
	for _, budget := range []struct {
		what, files string
		most        int
	}{
		{"before any WebAssembly", "index.html assets/app-*.css assets/early-*.js assets/glue-*.js assets/icon-*.svg", 200_000},
		{"the WebAssembly before the page is live", "assets/increlab-*.wasm.gz", 4_100_000},
		{"the larger language's messages, and the live page's CSS", "assets/words-ja-*.json.gz assets/live-*.css", 100_000},
	} {
		size := 0
		for pattern := range strings.FieldsSeq(budget.files) {
			names, _ := filepath.Glob(filepath.Join(browser.Folder(t), pattern))
			if len(names) != 1 {
				t.Fatalf("%s matches %q", pattern, names)
			}
			content := testkit.Must(os.ReadFile(names[0]))(t)
			if !strings.HasSuffix(pattern, ".gz") {
				content = gzipped(content)
			}
			size += len(content)
		}
		if t.Logf("%s: %d bytes of gzip", budget.what, size); size > budget.most {
			t.Errorf("that is over the budget of %d", budget.most)
		}
	}
}
