package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const schemaKey = "on_schema_change"

// columnList is the known names of a relation's columns.
type columnList struct {
	names    []string
	complete bool
	// ofFirstRun says that no table was described, so that these are what a first run selects.
	ofFirstRun bool
}

// columnChange is how an incremental run's SELECT certainly differs from the table.
type columnChange struct {
	added, removed []string
	// fromFirstRun says that the table is that of a first run.
	fromFirstRun bool
}

func (c columnChange) exists() bool { return len(c.added)+len(c.removed) > 0 }

// columnLists gives the table's columns and an incremental run's, and neither where they cannot differ.
func (s *Subject) columnLists() (table, selected columnList) {
	given, existing := s.User.Scenario.Columns, s.User.Scenario.Existing
	switch {
	case existing != nil && len(existing.Columns) > 0 && s.Model.FindsTable() && !s.Model.FullRefresh():
		table = listed(existing.Columns)
	case len(given) > 0 || s.Model.First().SQL == s.Model.Incremental().SQL:
		return table, selected
	default:
		table = s.inferred(s.Model.First())
		table.ofFirstRun = true
	}
	if len(given) == 0 {
		return table, s.inferred(s.Model.Incremental())
	}
	return table, listed(given)
}

func (s *Subject) columnChange() (change columnChange) {
	table, selected := s.columnLists()
	change.fromFirstRun = table.ofFirstRun
	if table.complete {
		stored := append(slices.Clip(table.names), s.Model.Adapter.TableFor(s.Model.Config).Without)
		change.added = among(selected.names, stored, false)
	}
	if selected.complete {
		change.removed = among(table.names, selected.names, false)
	}
	return change
}

func listed(columns []scenario.Column) columnList {
	list := columnList{names: make([]string, 0, len(columns)), complete: true}
	for _, column := range columns {
		list.add(column.Name)
	}
	return list
}

func (s *Subject) inferred(compiled *analysis.Select) columnList {
	inferred, err := standin.Infer(s.Model.Model, compiled.SQL)
	list := columnList{names: make([]string, 0, len(inferred.Columns)), complete: err == nil && len(inferred.Gaps) == 0 && len(inferred.Columns) > 0}
	for _, column := range inferred.Columns {
		list.add(column.Name)
	}
	return list
}

func (l *columnList) add(name string) {
	if diag.HasPlaceholder(name) {
		l.complete = false
	} else {
		l.names = append(l.names, name)
	}
}

// among keeps the names that others has, or those that it lacks, whatever their case.
func among(names, others []string, has bool) []string {
	known := make(map[string]bool, len(others))
	for _, name := range others {
		known[strings.ToLower(name)] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return known[strings.ToLower(name)] != has })
}

func schemaChangeIgnored(s *Subject) []Finding {
	if s.Behaviour.Effect == strategy.Unknown || s.Model.Config.ChecksSchema() || s.Unknown(schemaKey) {
		return nil
	}
	change := s.columnChange()
	if !change.exists() {
		return nil
	}
	added, removed := strings.Join(change.added, ", "), strings.Join(change.removed, ", ")
	found := warning("schema_change_ignored", s.keyPlace(schemaKey), messages.New("finding.columns_changed", "added", added, "removed", removed))
	switch copies := func(job dbt.Job) bool { return job.Source.Identifier != "" }; {
	case slices.ContainsFunc(s.laterRun().Jobs, copies):
		found.Message = messages.New("finding.columns_copied", "columns", strings.Join(slices.Concat(change.added, change.removed), ", "))
	case removed == "":
		found.Message = messages.New("finding.column_added", "added", added)
		if change.fromFirstRun {
			// A full refresh lacks the column too.
			found.Severity = scenario.Note
		}
	case added == "":
		found.Message = messages.New("finding.column_removed", "removed", removed)
	}
	if found.Place.Source == nil && added != "" {
		found.Place = s.User.wordPlace(change.added[0])
	}
	if s.guessed() {
		found.Severity = scenario.Note
	}
	// This mode stops the failure over a removed column too, and unlike sync_all_columns it drops no data.
	const mode = "append_new_columns"
	found.Fix = s.User.setting(messages.New("finding.fix_set", "key", schemaKey, "value", mode), scenario.Object{{Key: schemaKey, Value: mode}})
	return []Finding{found}
}

// stagesAnyway reports whether the new rows go through a temp table with or without a check, which then costs nothing more.
func (s *Subject) stagesAnyway() bool { return s.Behaviour.Effect == strategy.ReplacesPartitions }

func schemaCheckJob(s *Subject) []Finding {
	if !s.Behaviour.StagesToCheckSchema || !s.Model.Config.ChecksSchema() || s.stagesAnyway() {
		return nil
	}
	return []Finding{note("schema_check_job", s.keyPlace(schemaKey), messages.New("finding.schema_check_job", "value", s.Model.Config.OnSchemaChange))}
}
