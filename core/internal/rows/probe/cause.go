package probe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// configKeys gives the setting behind each of the simulation's causes that has one.
var configKeys = map[string]string{
	"duplicate_source_keys": "unique_key", "merge_picked_one": "unique_key", "null_key": "unique_key", "null_partition": "partition_by",
	"predicate_hides_rows": "incremental_predicates", "predicate_spares_rows": "incremental_predicates", "key_ignored": "partition_by",
	"moved_between_batches": "event_time", "static_list_mismatch": "partitions",
}

// cause names why the run went wrong, by the causes that the simulation saw and by what the run wrote.
func (s *search) cause(t trial, kind string) string {
	for _, cause := range t.Runs[t.wrong-1].Causes() {
		if _, set := configKeys[cause.Code]; set {
			return cause.Code
		}
	}
	if kind == runFails {
		return "refused"
	}
	return s.reason(t, kind, s.filter(t.wrong).limits)
}

// because words a cause, and gives the text that is to blame.
func (s *search) because(t trial, why string, culprit invent.Row) (messages.Text, diag.Place) {
	if key, set := configKeys[why]; set {
		return s.blameSetting(why, key)
	}
	if why == "refused" {
		failure := refusal(t.Runs[t.wrong-1].Err)
		return messages.New("probe.why_refused", "statement", named(messages.New("probe.statement"), failure.place), "error", failure.message), failure.place
	}
	f := s.filter(t.wrong)
	switch why {
	case "one_per_key":
		return s.blameSetting(why, "unique_key")
	case "keeps_columns":
		if s.model.Config.UpdateColumns.True() {
			return s.blameSetting(why, "merge_update_columns")
		}
		return s.blameSetting(why, "merge_exclude_columns")
	case "removes_nothing", "no_key", "unknown":
		place := cmp.Or(s.settingPlace("incremental_strategy"), s.settingPlace("unique_key"), s.settingPlace("materialized"))
		return messages.New("probe.why_"+why, "strategy", named(messages.New("probe.strategy"), place)), place
	case "passes_by", "not_read_again":
		return f.bound(t, culprit, why), f.place
	default:
		return messages.New("probe.why_"+why, "filter", f.name), f.place
	}
}

func (s *search) blameSetting(why, key string) (messages.Text, diag.Place) {
	place := s.settingPlace(key)
	return messages.New("probe.why_"+why, "setting", named(messages.New("probe.setting", "key", key), place)), place
}

// reason names a cause that lies in the filter, or in what the strategy leaves alone.
func (s *search) reason(t trial, kind string, filtered bool) string {
	run, effect, config := t.Runs[t.wrong-1], s.model.Behaviour().Effect, s.model.Config
	keyed, written := effect == strategy.Merges || effect == strategy.DeletesByKey, wroteWrong(run)
	leftBehind := kind == stale && len(run.Missing) == 0 && !written
	switch {
	case effect == strategy.Appends && run.Verdict.Repeated > 0 && filtered:
		return "reads_again"
	case effect == strategy.Appends && kind == repeats:
		return "no_key"
	case leftBehind && t.event == scenario.Ordinary && filtered && s.refreshHasWindow():
		return "window_moves_on"
	case leftBehind && (keyed || effect == strategy.Appends || !filtered || t.event != scenario.Delete):
		return "removes_nothing"
	case keyed && kind == loses && !shows(run, "never_loaded"):
		return "one_per_key"
	case written && effect == strategy.Merges && (config.UpdateColumns.True() || config.ExcludeColumns.True()):
		return "keeps_columns"
	case effect == strategy.ReplacesTable && filtered && kind == loses:
		return "replaces_table"
	case !filtered:
		return "unknown"
	case shows(run, "partial_partition"):
		return "partial_partition"
	case written:
		return "partial_rows"
	case t.event == scenario.EmptyStart:
		return "empty_table"
	case leftBehind:
		return "not_replaced"
	case kind == stale:
		return "not_read_again"
	case shows(run, "never_loaded"):
		return "passes_by"
	}
	return "unknown"
}

// refreshHasWindow reports whether a full refresh may leave out old rows.
func (s *search) refreshHasWindow() bool {
	first := selection.Compiled{SQL: s.model.First().SQL, Script: s.model.First().Script()}
	return slices.ContainsFunc(selection.Read(s.model.Model, first, first).Branches, func(b selection.Branch) bool {
		return slices.ContainsFunc(selection.Leaves(slices.Concat(b.Conditions, b.Side)), func(c *selection.Condition) bool {
			return c.Lower() || c.Kind == selection.Opaque && !c.Steady
		})
	})
}

// filter is what limits the rows of an incremental run, if anything does.
type filter struct {
	name   messages.Text
	place  diag.Place
	limits bool
	// condition is nil unless analysis has read it, in branch.
	condition *selection.Condition
	branch    selection.Branch
}

func (s *search) filter(run int) filter {
	f := filter{limits: s.model.First().SQL != s.model.Incremental().SQL}
	if at := strings.Index(s.scenario.Model, "is_incremental"); at >= 0 {
		f.place = diag.Place{Source: &diag.Source{Name: "model", Text: s.scenario.Model}, Start: at, End: at + len("is_incremental")}
	}
	best := 0
	for _, b := range s.model.Selection().Branches {
		for _, c := range selection.Leaves(slices.Concat(b.Conditions, b.Side)) {
			if rank := blame(c); rank > best || rank == best && s.narrows(b, c, f.condition) {
				span := c.Node.Range()
				best, f = rank, filter{place: s.model.Incremental().Origins.Place(span.Start, span.End), limits: true, condition: c, branch: b}
			}
		}
	}
	// A first run has every batch, and the model's own filter applies to all but the first of them.
	if s.model.Config.IsMicrobatch() && (run > 1 || !f.limits) {
		place := cmp.Or(s.settingPlace("lookback"), s.settingPlace("batch_size"))
		return filter{name: named(messages.New("probe.batches"), place), place: place, limits: true}
	}
	f.name = named(messages.New("probe.filter"), f.place)
	return f
}

// narrows reports whether a bound begins later than another on the same column, and so is the one that counts.
func (s *search) narrows(b selection.Branch, c, other *selection.Condition) bool {
	run := selection.Run{Now: s.model.Now, Newest: s.model.Now}
	return other != nil && c.Lower() && other.Lower() && c.Subject.Column == other.Subject.Column &&
		slices.Contains(b.Conditions, c) && slices.Contains(b.Conditions, other) && !b.WindowOf(c, run).Covers(b.WindowOf(other, run))
}

// blame ranks a condition by how likely it is to be what makes a run incremental.
func blame(c *selection.Condition) int {
	switch {
	case c.Node == nil:
		return 0
	case c.Moves() && !c.Always || c.Kind == selection.AntiJoin:
		return 2
	case c.Moves() || c.Kind == selection.Opaque:
		return 1
	}
	return 0
}

// bound says where the filter begins to read, if that is plainly why it leaves a row out. Otherwise it words the reason as it is.
func (f filter) bound(t trial, row invent.Row, why string) messages.Text {
	c := f.condition
	if c != nil && c.Lower() && c.Subject.Column != nil && len(f.branch.Moving()) == 1 && t.event != scenario.LookupChange {
		if c.Bound.Origin == selection.FromWatermark && c.Op == ">" && c.Bound.Plain() {
			return messages.New("probe.why_past_newest", "filter", f.name, "column", c.Bound.Column.Name)
		}
		onEventTime := row.Input.EventAt >= 0 && row.Input.EventAt != row.Input.LoadAt && samples.ColumnAt(row.Input.Columns, c.Subject.Column.Name) == row.Input.EventAt
		if c.Bound.Origin == selection.FromClock && onEventTime {
			if window := f.branch.WindowOf(c, selection.Run{Now: t.runs[t.wrong-1]}); len(window) > 0 && row.Event.Before(window[0].From) {
				return messages.New("probe.why_reads_from", "filter", f.name, "time", spellTime(window[0].From.UTC()))
			}
		}
	}
	return messages.New("probe.why_"+why, "filter", f.name)
}

// settingPlace is where the user wrote a config key, or nowhere.
func (s *search) settingPlace(key string) diag.Place {
	if place := s.model.Config.Place(key); place.Source != nil && place.Source.Name != "" {
		return place
	}
	return diag.Place{}
}

// named adds the line to the name of something in the model.
func named(name messages.Text, place diag.Place) messages.Text {
	if place.Source == nil || place.Source.Name != "model" {
		return name
	}
	line, _ := place.Source.Position(place.Start)
	return messages.New("probe.on_line", "name", name, "line", line)
}
