package rewrite

import (
	"cmp"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/increlab/increlab/core/scenario"
)

// Diff is the unified diff of one file, as git apply reads it.
func Diff(path, before, after string) string {
	if strings.Contains(path, " ") {
		path += "\t"
	}
	from := "a/" + path
	if before == "" {
		from = "/dev/null"
	}
	return udiff.Unified(from, "b/"+path, before, after)
}

// patchOf makes up names for the texts that have no path.
func patchOf(before, after scenario.Scenario) string {
	name := cmp.Or(before.Name, scenario.DefaultName)
	return Diff(cmp.Or(before.Path, name+".sql"), before.Model, after.Model) +
		Diff(name+".yml", before.Config, after.Config) + Diff("macros.sql", before.Macros, after.Macros)
}
