// Package findings tells what is wrong with a model under one strategy.
// A rule goes by the config, the parsed SELECT and the strategy's behaviour, and never by a warehouse's or a pane's name.
package findings

import (
	"slices"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Finding is a mistake or a risk, not yet worded.
type Finding struct {
	Code     string
	Severity scenario.Severity
	Message  messages.Text
	// Place is the cause, and nowhere when a pane assumed that.
	Place diag.Place
	Fix   *Fix
}

// Fix is a change to the user's texts that removes a finding.
type Fix struct {
	Title messages.Text
	// Edits are none where only the user can make the change, and the finding then says what that is.
	Edits []edit.Edit
}

// mostOfAKind bounds the findings and the edits that a rule tries, as each may parse the model again.
const mostOfAKind = 12

// rule gives its findings for a subject, and mostly none.
type rule func(s *Subject) []Finding

// modelRules hold for any model, and incrementalRules and filterRules for one that has incremental runs.
var (
	modelRules       = []rule{configKeyUnknown, hookNeverRuns, maxPartitionFirstRun, maxPartitionUndeclared}
	incrementalRules = []rule{
		perSelect("malformed", sqlMalformed), perSelect("first run", missingOnFirstRun), columnNotSelected, partitionTypeMismatch,
		perSelect("watermark column", watermarkColumnMissing), keyIsExpression, predicateReadsSource, microbatchInputAlias,
		failsOnSecondRun, keyIgnored, predicatesIgnored, nullFlagIgnored, microbatchUnfilteredInput,
		configFixedAtParse, predicateOrUnbracketed, columnsByPosition,
		schemaChangeIgnored, schemaCheckJob, emptyRunFails,
	}
)

// Findings applies every rule, and leaves out what a comment silences. Warnings come first.
func (s *Subject) Findings() []Finding {
	rules := modelRules
	if s.increments() {
		rules = slices.Concat(modelRules, incrementalRules, filterRules)
	} else if !s.Model.Config.Enabled {
		rules = []rule{configKeyUnknown}
	}
	_, mayNotIncrement := s.Model.Doubts.Config.Get("materialized")
	inDoubt := mayNotIncrement || s.configInDoubt()
	var warnings, notes []Finding
	for _, apply := range rules {
		for _, found := range apply(s) {
			if found.Place = editable(found.Place); found.Place.Source == nil && s.Own {
				found.Place = s.modelPlace()
			}
			if found.Fix != nil && slices.ContainsFunc(found.Fix.Edits, editsUpstream) {
				found.Fix = nil
			}
			if inDoubt && found.Code != unknownKey {
				found.Severity = scenario.Note
			}
			switch {
			case s.User.silenced(found.Code):
			case found.Severity == scenario.Warning:
				warnings = append(warnings, found)
			default:
				notes = append(notes, found)
			}
		}
	}
	return withoutRepeats(append(warnings, notes...))
}

func warning(code string, place diag.Place, message messages.Text) Finding {
	return Finding{Code: code, Severity: scenario.Warning, Message: message, Place: place}
}

func note(code string, place diag.Place, message messages.Text) Finding {
	return Finding{Code: code, Severity: scenario.Note, Message: message, Place: place}
}
