package main

import (
	"cmp"
	"fmt"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// verdict is the check of one input.
type verdict struct {
	origin
	scenario.Checked
	// faultOnly marks a fault of a project, which is not the check of a model.
	faultOnly bool
}

// checkReport is the JSON of a check of several inputs, or of a project. Error is the first of Errors.
type checkReport struct {
	Findings    []pathFinding    `json:"findings"`
	Assumptions []pathAssumption `json:"assumptions,omitempty"`
	Checked     []string         `json:"checked"`
	Partial     []string         `json:"partly_checked"`
	Errors      []pathError      `json:"errors,omitempty"`
	Error       *pathError       `json:"error"`
}

type pathFinding struct {
	Path string `json:"path"`
	scenario.Finding
}

type pathAssumption struct {
	Path string `json:"path"`
	scenario.Assumption
}

type pathError struct {
	Path string `json:"path"`
	scenario.Error
}

func checkVerb() verb {
	return verb{formats: textOrJSON, run: func(call *invocation) int {
		verdicts, failure := call.checkAll()
		if failure != nil {
			return call.finish(scenario.Checked{Findings: []scenario.Finding{}, Error: failure}, failure, nil)
		}
		var result any = reportOf(verdicts)
		if call.project == "" && len(call.files) == 1 && !isFolder(call.files[0]) {
			result = verdicts[0].Checked
		}
		status := call.finish(result, nil, func() { call.showVerdicts(verdicts) })
		for _, v := range verdicts {
			status = max(status, statusOf(v.Error))
			if v.count(scenario.Warning) > 0 {
				status = max(status, exitRefused)
			}
		}
		return status
	}}
}

// judge checks a scenario, unless it could not be read.
func (call *invocation) judge(from origin, s scenario.Scenario, failure *scenario.Error) verdict {
	v := verdict{origin: from, Checked: scenario.Checked{Findings: []scenario.Finding{}, Error: failure}}
	if failure == nil {
		v.Checked = core.Check(s, call.options())
	}
	return v
}

func (v verdict) count(severity scenario.Severity) (n int) {
	for _, finding := range v.Findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

func reportOf(verdicts []verdict) checkReport {
	report := checkReport{Findings: []pathFinding{}, Checked: []string{}, Partial: []string{}}
	for _, v := range verdicts {
		if !v.faultOnly {
			report.Checked = append(report.Checked, v.path)
		}
		if v.Partial {
			report.Partial = append(report.Partial, v.path)
		}
		for _, finding := range v.Findings {
			from, place := v.holding(finding.Place)
			if finding.Place = place; from.path != v.path {
				finding.Fix = nil
			}
			report.Findings = append(report.Findings, pathFinding{from.path, from.reportedFinding(finding)})
		}
		for _, assumption := range v.Assumptions {
			report.Assumptions = append(report.Assumptions, pathAssumption{v.path, assumption})
		}
		if v.Error != nil {
			from, place := v.holding(placeOf(v.Error))
			report.Errors = append(report.Errors, pathError{from.path, errorAt(v.Error.Code, v.Error.Message, from.reported(place))})
		}
	}
	if len(report.Errors) > 0 {
		report.Error = &report.Errors[0]
	}
	return report
}

// showVerdicts keeps standard output to the lines that editors and CI match. The rest goes to standard error.
func (call *invocation) showVerdicts(verdicts []verdict) {
	var warnings, notes int
	for _, v := range verdicts {
		if v.Error != nil {
			fmt.Fprintln(call.out, call.diagnostic(v.origin, placeOf(v.Error), "error", v.Error.Message, v.Error.Code))
		}
		for _, finding := range v.Findings {
			fmt.Fprintln(call.out, call.diagnostic(v.origin, finding.Place, finding.Severity, finding.Message, finding.Code))
		}
		for _, assumption := range v.Assumptions {
			call.remark(v.path, messages.New("command.assumed", "text", assumption.Message))
		}
		warnings, notes = warnings+v.count(scenario.Warning), notes+v.count(scenario.Note)
	}
	report := reportOf(verdicts)
	summary := messages.New("check.summary", "models", len(report.Checked), "errors", len(report.Errors), "warnings", warnings, "notes", notes)
	if len(report.Partial) > 0 {
		summary = messages.New("check.summary_partial", "summary", summary, "count", len(report.Partial))
	}
	fmt.Fprintln(call.err, call.say(summary))
}

func (call *invocation) remark(path string, text messages.Text) {
	fmt.Fprintln(call.err, oneLine("increlab: "+path+": "+call.say(text)))
}

// diagnostic is in the form of a compiler's, and its severity is in English in every language, for the same tools.
func (call *invocation) diagnostic(from origin, cause scenario.Place, severity scenario.Severity, message, code string) string {
	from, cause = from.holding(cause)
	line, column, aside := from.locate(cause)
	if !aside.IsZero() {
		message = call.say(messages.New("check.with_aside", "message", message, "aside", aside))
	}
	return oneLine(fmt.Sprintf("%s:%d:%d: %s: %s [%s]", from.path, cmp.Or(line, 1), cmp.Or(column, 1), severity, message, code))
}
