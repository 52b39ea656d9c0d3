package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// created is the columns with which a first run makes the table.
func (s *Subject) created() columnList {
	columns := s.inferred(s.Model.First())
	if given := s.User.Scenario.Columns; !columns.complete && len(given) > 0 {
		return listed(given)
	}
	return columns
}

// lacks reports whether a name, as the parser has folded it, is certainly none of some columns.
// Case counts only where every name comes from the SQL, as people list columns in any case.
func (s *Subject) lacks(columns columnList, name string) bool {
	if !columns.complete || diag.HasPlaceholder(name) || typed.PseudoColumn(name) != typed.Unknown {
		return false
	}
	given, existing := s.User.Scenario.Columns, s.User.Scenario.Existing
	exact := (s.Model.Traits.Dialect.Has(syntax.ExactNames) || s.Model.Traits.UpperCasesColumns) && len(given) == 0 && (existing == nil || len(existing.Columns) == 0) &&
		!slices.ContainsFunc(s.Model.Inputs, func(input dbt.Input) bool { return len(input.Known) > 0 })
	return !slices.ContainsFunc(columns.names, func(column string) bool { return column == name || !exact && strings.EqualFold(column, name) }) &&
		!s.readsUnlisted(name)
}

// readsUnlisted reports whether the model reads a column that no input lists. Their lists are then partial, as documented ones often are.
func (s *Subject) readsUnlisted(name string) (reads bool) {
	if len(s.Model.Inputs) == 0 || slices.ContainsFunc(s.Model.Inputs, func(input dbt.Input) bool {
		return len(input.Known) == 0 || len(among(listed(input.Known).names, []string{name}, true)) > 0
	}) {
		return false
	}
	words := syntax.Words(s.Model.Incremental().SQL, s.Model.Traits.Dialect)
	for i := 2; i < len(words); i++ {
		if words[i].Is(name) && words[i-1].Is("AS") {
			return false
		}
		reads = reads || words[i].Is(name) && !words[i-2].Is("MAX")
	}
	return reads
}

// ownSQL is a job without the model's SELECT, with every offset kept.
func ownSQL(job dbt.Job) string {
	sql := job.SQL
	for _, span := range job.Spans {
		if span.Kind == scenario.SpanModel {
			sql = sql[:span.Start] + strings.Repeat(" ", span.End-span.Start) + sql[span.End:]
		}
	}
	return sql
}

// spells reports whether dbt's own part of some jobs has a word, in any case.
func spells(jobs []dbt.Job, word string) bool {
	return slices.ContainsFunc(jobs, func(job dbt.Job) bool {
		for range words(strings.ToLower(ownSQL(job)), strings.ToLower(word)) {
			return job.Action != dbt.PreHook && job.Action != dbt.PostHook
		}
		return false
	})
}

// bareNames lists the items of some texts that are one name each.
func (s *Subject) bareNames(texts []string) (names []string) {
	for _, text := range texts {
		items, understood := syntax.ParseExprs(text, s.Model.Traits.Dialect)
		for _, item := range items {
			if path, ok := item.(*syntax.Path); ok && understood && len(path.Parts) == 1 {
				names = append(names, path.Last().Text)
			}
		}
	}
	return names
}

// columnNotSelected tells of each column once, however many keys name it.
func columnNotSelected(s *Subject) (all []Finding) {
	columns, partitioning := s.created(), s.Model.Partitioning()
	if !columns.complete || s.Behaviour.Effect == strategy.Unknown || s.guessed() {
		return nil
	}
	told := map[string]bool{}
	for _, key := range []string{partitioning.Key, "cluster_by", "clustered_by", "liquid_clustered_by", "unique_key", "event_time", "merge_update_columns"} {
		texts := s.Model.Config.Setting(key).Texts()
		if key == partitioning.Key {
			texts = partitioning.Columns
		}
		if !s.User.Model.Config.Setting(key).Has() || s.Unknown(key) || key == "unique_key" && !s.Behaviour.ReadsKey {
			continue
		}
		for _, name := range s.bareNames(texts) {
			if told[strings.ToLower(name)] || !s.lacks(columns, name) {
				continue
			}
			if message := s.withoutColumn(key, name); !message.IsZero() {
				told[strings.ToLower(name)] = true
				all = append(all, warning("column_not_selected", s.keyPlace(key), diag.Suggest(message, name, columns.names)))
			}
		}
	}
	return all[:min(len(all), mostOfAKind)]
}

// withoutColumn says what comes of a key that names a column which the first run lacks, if anything does.
func (s *Subject) withoutColumn(key, name string) messages.Text {
	later := s.inferred(s.Model.Incremental())
	switch layout := key != "unique_key" && key != "event_time" && key != "merge_update_columns"; {
	case layout && spells(s.bothRuns(), name):
		return messages.New("fails.column_for_table", "key", key, "column", name)
	case layout, len(among(later.names, []string{name}, true)) > 0 && !s.lacks(later, name):
		// A column that only later runs select is a change of schema.
	case spells(s.laterRun().Jobs, name):
		return messages.New("fails.column_for_write", "key", key, "column", name)
	case key == "event_time" && s.Model.Config.IsMicrobatch():
		return messages.New("fails.column_for_readers", "column", name)
	}
	return messages.Text{}
}

// partitionTypeMismatch is for GoogleSQL's PARTITION BY, in which dbt picks the function by data_type.
func partitionTypeMismatch(s *Subject) []Finding {
	p, config := s.Model.Partitioning(), s.User.Model.Config
	if s.Model.Traits.Dialect.Catalog != nil || p.Field == "" || p.ByIngestion || s.Behaviour.Effect == strategy.Unknown ||
		s.Unknown(p.Key) || s.guessed() || s.User.Model.Partitioning().Field != p.Field {
		return nil
	}
	declared, actual := typed.Named(p.Type), s.createdType(p.Field)
	if actual == typed.Unknown || actual == declared || !declared.HasDate() && declared != typed.Int64 || !spells(s.bothRuns(), p.Field) {
		return nil
	}
	found := warning("partition_type_mismatch", s.keyPlace(p.Key), messages.New("fails.partition_type", "column", p.Columns[0], "actual", string(actual), "declared", p.Type))
	byDays := p.Period == moment.Day || p.Period == moment.Hour
	// One type's truncating function takes the others in a query, and is not documented to here.
	undocumented := actual.HasDate() && declared.HasDate() && (!byDays || actual != typed.Date && declared != typed.Date)
	if undocumented || actual == typed.String && s.listedAsString(p.Field) {
		found = note(found.Code, found.Place, messages.New("fails.partition_type_doubt", "column", p.Columns[0], "actual", string(actual), "declared", p.Type))
	}
	// A list of partitions and the newest one have the declared type too, and the model's filter counts on that.
	if actual.HasDate() && declared.HasDate() && (actual != typed.Date || p.Period != moment.Hour) &&
		!config.Setting("partitions").Has() && !mentionsMaxPartition(s.Model.Incremental().SQL) {
		all, _ := config.Object()
		given, _ := all.Get(p.Key)
		if mapping, ok := given.(scenario.Object); ok {
			name := strings.ToLower(string(actual))
			found.Fix = s.User.setting(messages.New("finding.fix_set", "key", "data_type", "value", name), scenario.Object{{Key: p.Key, Value: mapping.With("data_type", name)}})
		}
	}
	return []Finding{found}
}

// listedAsString reports a type that proves little: a properties file often gives it to any column.
func (s *Subject) listedAsString(name string) bool {
	return slices.ContainsFunc(s.Model.Inputs, func(input dbt.Input) bool {
		return slices.ContainsFunc(input.Columns, func(c scenario.Column) bool {
			return strings.EqualFold(c.Name, name) && typed.Named(c.Type) == typed.String
		})
	})
}

func (s *Subject) createdType(name string) typed.Kind {
	inferred, _ := standin.Infer(s.Model.Model, s.Model.First().SQL)
	for _, column := range slices.Concat(s.User.Scenario.Columns, inferred.Columns) {
		if strings.EqualFold(column.Name, name) && column.Type != "" {
			return typed.Named(column.Type)
		}
	}
	return typed.Unknown
}

func watermarkColumnMissing(s *Subject) (all []Finding) {
	table := s.created()
	if existing := s.User.Scenario.Existing; existing != nil && len(existing.Columns) > 0 && s.Model.FindsTable() {
		table = listed(existing.Columns)
	} else if s.Behaviour.Effect == strategy.Unknown || s.Unknown(dbt.PreHook, dbt.PostHook) {
		// The project's own statements may add columns.
		return nil
	}
	if !table.complete || s.guessed() {
		return nil
	}
	f := s.filtered()
	if missing := s.missingWatermark(f.compiled.Script(), table); missing != nil {
		found := warning("watermark_column_missing", f.place(missing), messages.New("fails.watermark_column", "column", f.Text(missing)))
		return []Finding{found.fixedBy(f.storedAs(missing, table))}
	}
	for _, query := range queriesOf(s.Model.LaterRun()) {
		if missing := s.missingWatermark(standin.Parse(s.Model.Model, query), table); missing != nil {
			return []Finding{warning("watermark_column_missing", s.User.thisPlace(), messages.New("fails.watermark_column", "column", missing.Text))}
		}
	}
	return nil
}

// missingWatermark finds the first column whose maximum is taken from the model's own table, which lacks it.
func (s *Subject) missingWatermark(script *syntax.Script, table columnList) (missing *syntax.Name) {
	if script == nil {
		return nil
	}
	// copies are the CTEs that select * from the table.
	copies := map[string]bool{}
	readsTable := func(n *syntax.Select) (alias string, reads bool) {
		source, _ := n.From.(*syntax.Source)
		if source == nil || source.Columns != nil || n.Unknown != nil {
			return "", false
		}
		if source.Alias != nil {
			alias = source.Alias.Text
		}
		path, ok := source.Of.(*syntax.Path)
		return alias, ok && (isOwnTable(s.Model.Model, path.Names()) || len(path.Parts) == 1 && copies[path.Last().Text])
	}
	syntax.Inspect(script, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.CTE:
			if body, ok := n.Query.Body.(*syntax.Select); ok && n.Columns == nil && len(body.Items) == 1 {
				star, _ := body.Items[0].X.(*syntax.Star)
				_, reads := readsTable(body)
				copies[n.Name.Text] = reads && star != nil && star.Rename == nil
			}
		case *syntax.Select:
			if alias, reads := readsTable(n); reads && missing == nil {
				missing = s.missingMaximum(n, alias, table)
			}
		}
		return missing == nil
	})
	return missing
}

func (s *Subject) missingMaximum(n *syntax.Select, alias string, table columnList) (missing *syntax.Name) {
	for _, item := range n.Items {
		syntax.Inspect(item, func(node syntax.Node) bool {
			if call, ok := node.(*syntax.Call); ok && missing == nil && len(call.Args) == 1 && strings.EqualFold(call.Name.Last().Text, "max") {
				if name := leadingColumn(call.Args[0], alias); name != nil && s.lacks(table, name.Text) && !s.hooksName(name.Text) {
					missing = name
				}
			}
			_, nested := node.(*syntax.Query)
			return !nested
		})
	}
	return missing
}

// hooksName reports whether a hook may add a column.
func (s *Subject) hooksName(column string) bool {
	m := s.Model.FirstRun()
	return slices.ContainsFunc(slices.Concat(m.HookJobs(standin.New(m), dbt.PreHook), m.HookJobs(standin.New(m), dbt.PostHook)), func(job dbt.Job) bool {
		words := syntax.Words(job.SQL, m.Traits.Dialect)
		return hasWord(words, "ADD") && strings.Contains(strings.ToLower(job.SQL), strings.ToLower(column)) || len(words) > 0 && words[0].Kind == syntax.PlaceholderToken
	})
}

// leadingColumn is the one column of an expression, if that is plain. It passes over date parts and the like, which read as names.
func leadingColumn(x syntax.Expr, alias string) *syntax.Name {
	switch x := x.(type) {
	case *syntax.Path:
		if len(x.Parts) == 1 && !isBuiltInName(x.Last().Text) || len(x.Parts) == 2 && strings.EqualFold(x.Parts[0].Text, alias) {
			return x.Last()
		}
	case *syntax.Paren:
		return leadingColumn(x.X, alias)
	case *syntax.Cast:
		return leadingColumn(x.X, alias)
	case *syntax.Binary:
		return leadingColumn(x.Left, alias)
	case *syntax.Call:
		// Beside other arguments, a short name may be some warehouse's spelling of a unit.
		var names []*syntax.Name
		for _, argument := range x.Args {
			if name := leadingColumn(argument, alias); name != nil && (len(x.Args) == 1 || !isUnit(name.Text)) {
				names = append(names, name)
			}
		}
		if len(names) == 1 && (len(x.Args) == 1 || len(names[0].Text) > len("yyyy")) {
			return names[0]
		}
	}
	return nil
}

func isUnit(name string) bool {
	_, known := moment.GrainNamed(strings.TrimSuffix(strings.ToLower(name), "s"))
	return known
}

// isBuiltInName reports a value that is spelled like a column.
func isBuiltInName(name string) bool {
	return typed.PseudoColumn(name) != typed.Unknown || slices.ContainsFunc([]string{"current_", "sysdate", "localtime", maxPartition}, func(prefix string) bool {
		return strings.HasPrefix(strings.ToLower(name), prefix)
	})
}

// storedAs is the fix for a column that the SELECT only renames.
func (f *filter) storedAs(missing *syntax.Name, table columnList) *Fix {
	for _, column := range table.names {
		differs := func(b selection.Branch) bool {
			v := b.Output(column)
			return v.Origin != selection.FromColumn || !v.Plain() || v.Aggregated || !strings.EqualFold(v.Column.Name, missing.Text)
		}
		if !strings.EqualFold(column, missing.Text) && slices.Equal(f.bareNames([]string{column}), []string{column}) && !slices.ContainsFunc(f.Branches, differs) {
			return newFix(messages.New("fails.fix_word", "old", f.Text(missing), "new", column), f.replace(missing.Start, missing.End, column))
		}
	}
	return nil
}
