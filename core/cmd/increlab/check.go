package main

import (
	"flag"
	"slices"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

// verdict is the check of one input.
type verdict struct {
	origin
	scenario.Checked
	// faultOnly marks a fault of a project, which is not the check of a model.
	faultOnly bool
	// baselined are the codes of the warnings that the baseline accepts.
	baselined []string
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
	Path string `json:"path,omitempty"`
	scenario.Finding
	Baselined bool `json:"baselined,omitempty"`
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
	var withNotes bool
	declare := func(flags *flag.FlagSet) { flags.BoolVar(&withNotes, "notes", false, "") }
	return verb{formats: gateFormats, gates: true, flags: declare, run: func(call *invocation) int {
		verdicts, failure := call.checkAll()
		if failure != nil {
			call.annotate(nil, failure)
			return call.finish(scenario.Checked{Findings: []scenario.Finding{}, Error: failure}, failure, nil)
		}
		status := exitOK
		for i := range verdicts {
			status = max(status, call.weigh(&verdicts[i]))
		}
		report := reportOf(verdicts)
		var result any = report
		if call.project == "" && len(call.files) == 1 && !isFolder(call.files[0]) {
			result = verdicts[0].alone()
		}
		status = max(status, call.finish(result, nil, nil))
		if call.format != "json" {
			call.showVerdicts(verdicts, report, withNotes)
		}
		return max(status, call.closeBaseline(report.Error != nil))
	}}
}

// weigh holds a verdict against the baseline, and returns its exit status.
func (call *invocation) weigh(v *verdict) int {
	if v.Error != nil {
		return statusOf(v.Error)
	}
	var codes []string
	for _, finding := range v.Findings {
		if finding.Severity == scenario.Warning {
			codes = append(codes, finding.Code)
		}
	}
	v.baselined = call.baseline.admit(v.origin, codes)
	if slices.ContainsFunc(codes, func(code string) bool { return !slices.Contains(v.baselined, code) }) {
		return exitRefused
	}
	return exitOK
}

func (v verdict) accepts(finding scenario.Finding) bool {
	return finding.Severity == scenario.Warning && slices.Contains(v.baselined, finding.Code)
}

// alone is the JSON of the check of one file.
func (v verdict) alone() any {
	found := []pathFinding{}
	for _, finding := range v.Findings {
		found = append(found, pathFinding{Finding: finding, Baselined: v.accepts(finding)})
	}
	return struct {
		Findings []pathFinding `json:"findings"`
		scenario.Checked
	}{found, v.Checked}
}

// judge checks a scenario, unless it could not be read.
func (call *invocation) judge(from origin, s scenario.Scenario, failure *scenario.Error) verdict {
	v := verdict{origin: from, Checked: scenario.Checked{Findings: []scenario.Finding{}, Error: failure}}
	if failure == nil {
		v.Checked = core.Check(s, call.options())
	}
	return v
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
			report.Findings = append(report.Findings, pathFinding{from.path, from.reportedFinding(finding), v.accepts(finding)})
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
