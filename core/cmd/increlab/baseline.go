package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// baseline is what a team has accepted of a verb's results. Without a path, it accepts nothing.
type baseline struct {
	path             string
	reading, writing bool
	file             baselineFile
	// before is the verb's part of the file. found has the models on which this run has a verdict, and those that are gone.
	before, found modelCounts
	// judged says that some model has a verdict, and accepted counts what was let through.
	judged   bool
	accepted int
	remarks  []messages.Text
}

func (b *baseline) declare(flags *flag.FlagSet) {
	for name, given := range map[string]*bool{"baseline": &b.reading, "write-baseline": &b.writing} {
		flags.Func(name, "", func(path string) error {
			if path == "" || strings.HasPrefix(path, "-") {
				return errors.New("it takes a file's name")
			}
			b.path, *given = path, true
			return nil
		})
	}
}

// openBaseline also reads a file that is to be written: the other verb's and other models' entries stay, and no other file is replaced.
func (call *invocation) openBaseline() *scenario.Error {
	b := &call.baseline
	b.file, b.found = newBaselineFile(), modelCounts{}
	switch {
	case b.reading && b.writing:
		return call.usageError(messages.New("command.baseline_both"))
	case b.reading && !exists(b.path):
		return call.usageError(messages.New("command.baseline_missing", "file", b.path))
	case exists(b.path):
		text, failure := call.readText(b.path)
		if failure != nil {
			return failure
		}
		var problem messages.Text
		if b.file, problem = parseBaseline(b.path, text); !problem.IsZero() && (b.reading || text != "") {
			return call.usageError(problem)
		}
	}
	if b.before = b.file.Check; call.verb == "probe" {
		b.before = b.file.Probe
	}
	b.forget("./", func(model string) bool { return !exists(filepath.Join(filepath.Dir(b.path), model)) })
	return nil
}

// isAt keeps the check of a folder from taking the baseline for a scenario.
func (b *baseline) isAt(path string) bool {
	own, ownErr := os.Stat(b.path)
	other, otherErr := os.Stat(path)
	return ownErr == nil && otherErr == nil && os.SameFile(own, other)
}

// fileKey names a file that is checked by itself, from the baseline's folder.
func (b *baseline) fileKey(path string) string {
	within, _ := pathWithin(filepath.Dir(b.path), path)
	return "./" + within
}

// modelKey is dbt's unique ID of the model at a path, which stays when its file moves.
func modelKey(listing scenario.Listing, path string) string {
	at := slices.IndexFunc(listing.Models, func(model scenario.ProjectModel) bool { return model.Path == path })
	if at < 0 {
		return path
	}
	return uniqueID(listing, listing.Models[at])
}

func uniqueID(listing scenario.Listing, model scenario.ProjectModel) string {
	return "model." + cmp.Or(model.Package, listing.Name) + "." + model.Name
}

func (b *baseline) forget(prefix string, gone func(model string) bool) {
	for model := range b.before {
		if strings.HasPrefix(model, prefix) && gone(model) {
			b.found[model] = map[string]int{}
		}
	}
}

// forgetGone takes the models that a project has deleted, or made other than incremental, as mended.
func (b *baseline) forgetGone(listing scenario.Listing) {
	if slices.ContainsFunc(listing.Errors, func(e scenario.ProjectError) bool { return e.Model == "" }) {
		return // Any model may be missing from the listing.
	}
	present := map[string]bool{}
	for _, model := range listing.Models {
		present[uniqueID(listing, model)] = model.Incremental || model.MeantIncremental || model.Broken || model.Partial
	}
	b.forget("model."+listing.Name+".", func(model string) bool { return !present[model] })
}

// admit takes the codes that would fail a model, with repeats, and gives those that do not. One that has grown is not among them.
func (b *baseline) admit(from origin, codes []string) (accepted []string) {
	if b.path == "" {
		return nil
	}
	model, counts := cmp.Or(from.key, from.path), map[string]int{}
	for _, code := range codes {
		counts[code]++
	}
	if b.judged = true; b.found[model] == nil {
		b.found[model] = map[string]int{}
	}
	for _, code := range slices.Sorted(maps.Keys(counts)) {
		b.found[model][code] = max(b.found[model][code], counts[code])
		if before := b.before[model][code]; b.writing || counts[code] <= before {
			accepted, b.accepted = append(accepted, code), b.accepted+counts[code]
		} else if before > 0 {
			b.remarks = append(b.remarks, messages.New("command.baseline_exceeded", "model", from.path, "code", code, "found", counts[code], "accepted", before))
		}
	}
	return accepted
}

// closeBaseline writes the file or tells what it let through, and returns an exit status.
func (call *invocation) closeBaseline(hadErrors bool) (status int) {
	b := &call.baseline
	if b.path != "" && hadErrors {
		b.remarks = append(b.remarks, messages.New("command.baseline_no_errors"))
	}
	switch {
	case b.reading:
		b.remarks = append(b.remarks, messages.New("command.baseline_accepted", "file", b.path, "count", b.accepted))
		if mended := b.mended(); mended > 0 {
			b.remarks = append(b.remarks, messages.New("command.baseline_mended", "count", mended))
		}
	case !b.writing:
	case !b.judged && (hadErrors || len(b.found) == 0):
		b.remarks, status = append(b.remarks, messages.New("command.baseline_nothing", "file", b.path)), exitRefused
	default:
		outcome := messages.New("command.baseline_written", "file", b.path, "count", b.accepted)
		maps.Copy(b.before, b.found)
		maps.DeleteFunc(b.before, func(_ string, counts map[string]int) bool { return len(counts) == 0 })
		if err := b.file.write(b.path); err != nil {
			outcome, status = messages.New("command.baseline_cannot_write", "file", b.path, "problem", withoutPath(err)), exitRefused
		}
		b.remarks = append(b.remarks, outcome)
	}
	for _, remark := range b.remarks {
		fmt.Fprintln(call.err, oneLine("increlab: "+call.say(remark)))
	}
	return status
}

func (b *baseline) mended() (n int) {
	for model, counts := range b.found {
		for code, before := range b.before[model] {
			n += max(0, before-counts[code])
		}
	}
	return n
}
