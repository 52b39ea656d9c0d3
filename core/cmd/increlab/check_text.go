package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt/codes"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// showVerdicts keeps standard output to what editors and CI match. The rest goes to standard error.
func (call *invocation) showVerdicts(verdicts []verdict, report checkReport, withNotes bool) {
	var shown []diagnostic
	counts, hidden := map[scenario.Severity]int{}, map[string]int{}
	for _, v := range verdicts {
		for _, d := range call.diagnoseVerdict(v) {
			if counts[d.severity]++; d.severity == scenario.Note && v.kind == projectModel && !withNotes {
				hidden[d.code]++
			} else if shown = append(shown, d); !call.forCI() {
				fmt.Fprintln(call.out, d)
			}
		}
		for _, assumption := range v.Assumptions {
			call.remark(v.path, messages.New("command.assumed", "text", assumption.Message))
		}
	}
	call.annotate(shown, nil)
	if len(hidden) > 0 {
		fmt.Fprintln(call.err, call.say(messages.New("command.notes_hidden", "counts", spellCounts(hidden))))
	}
	summary := messages.New("check.summary", "models", len(report.Checked), "errors", len(report.Errors), "warnings", counts[scenario.Warning], "notes", counts[scenario.Note])
	if len(report.Partial) > 0 {
		summary = messages.New("check.summary_partial", "summary", summary, "count", len(report.Partial))
	}
	fmt.Fprintln(call.err, call.say(summary))
}

// diagnoseVerdict leaves out what the baseline accepts.
func (call *invocation) diagnoseVerdict(v verdict) (found []diagnostic) {
	if v.Error != nil {
		found = append(found, call.diagnoseError(v.origin, v.Error))
	}
	for _, finding := range v.Findings {
		if !v.accepts(finding) {
			d := call.diagnose(v.origin, finding.Place, finding.Severity, finding.Message, finding.Code)
			d.title, d.help = cmp.Or(call.say(codes.Title(finding.Code)), finding.Code), "findings.md#"+finding.Code
			found = append(found, d)
		}
	}
	return found
}

// spellCounts puts the commonest code first.
func spellCounts(counts map[string]int) string {
	sorted := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, code := range sorted {
		sorted[i] = fmt.Sprint(code, " ", counts[code])
	}
	return strings.Join(sorted, ", ")
}

func (call *invocation) remark(path string, text messages.Text) {
	fmt.Fprintln(call.err, oneLine("increlab: "+path+": "+call.say(text)))
}
