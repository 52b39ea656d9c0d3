package testkit

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

// A property with a random seed passes on one run and fails on the next.
func TestEveryPackageWithPropertiesIsSeeded(t *testing.T) {
	tree := os.DirFS("../..")
	checks, seeded := map[string]bool{}, map[string]bool{}
	for _, top := range []string{"core", "web/internal"} {
		Check(t, fs.WalkDir(tree, top, func(name string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(name, "_test.go") {
				text, folder := Must(fs.ReadFile(tree, name))(t), path.Dir(name)
				checks[folder] = checks[folder] || bytes.Contains(text, []byte("rapid.Check("))
				seeded[folder] = seeded[folder] || bytes.Contains(text, []byte("testkit.Seed("))
			}
			return err
		}))
	}
	for folder, has := range checks {
		if has && !seeded[folder] {
			t.Errorf("%s must call testkit.Seed in an init", folder)
		}
	}
}
