package draft

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// partitionsLast moves the partition columns of one of Athena's Hive tables to the end of the SELECT. Its error is a Cannot.
func (s *Subject) partitionsLast(text string) (_ string, changes []Change, _ error) {
	config := s.To.Config
	columns := config.Setting("partitioned_by").Texts()
	if s.Scenario.Adapter != "athena" || strings.EqualFold(config.Setting("table_type").Text(), "iceberg") || len(columns) == 0 ||
		slices.Equal(columns, s.Model.Config.Setting("partitioned_by").Texts()) && !s.Model.Config.Setting("table_type").Has() {
		return text, nil, nil
	}
	if !s.endsOtherwise(columns) {
		return text, nil, nil
	}
	for _, column := range columns {
		moved, ok := s.withText(text).withLast(column)
		if !ok {
			return "", nil, Cannot(messages.New("locate.move_last", "columns", strings.Join(columns, ", ")))
		}
		if moved != text {
			text, changes = moved, append(changes, Change{Code: "column_moved", Reason: messages.New("locate.moved_last", "column", column)})
		}
	}
	return text, changes, nil
}

// endsOtherwise reports whether the result is known to end in other columns than these.
func (s *Subject) endsOtherwise(columns []string) bool {
	shape, err := s.Model.Shape()
	return err == nil && len(shape.Known) >= len(columns) &&
		!slices.EqualFunc(shape.Known[len(shape.Known)-len(columns):], columns, func(c scenario.Column, name string) bool { return strings.EqualFold(c.Name, name) })
}

// lastItems are the columns of the model's last SELECT, unless something goes by their positions.
func (s *Subject) lastItems() []*syntax.Item {
	query := s.Model.Incremental().Script().OnlyQuery()
	if query == nil || query.OrderBy != nil {
		return nil
	}
	last, ok := query.Body.(*syntax.Select)
	if !ok || slices.ContainsFunc(last.GroupBy, func(by syntax.Expr) bool { _, counts := by.(*syntax.Literal); return counts }) {
		return nil
	}
	return last.Items
}

// withLast is the model with a column at the end. It fails where a comment or Jinja could belong to the column, or to the last one.
func (s *Subject) withLast(column string) (string, bool) {
	if s == nil {
		return "", false
	}
	t, items := readText(s), s.lastItems()
	at := slices.IndexFunc(items, func(item *syntax.Item) bool {
		name, _ := t.around(syntax.Span{Start: item.End, End: item.End})
		return strings.EqualFold(strings.Trim(name.Text, "`\""), column)
	})
	if at < 0 || at == len(items)-1 {
		return t.source.Text, at >= 0
	}
	written, spelt := t.written(items[at].Span)
	from, _ := t.place(items[at].Span)
	next, _ := t.place(items[at+1].Span)
	last, _ := t.place(items[len(items)-1].Span)
	if !spelt || next.Start < from.End || t.armAt(from.Start) != nil || t.armAt(last.End-1) != nil {
		return "", false
	}
	gap := t.source.Text[from.End:next.Start]
	if _, rest := t.line(last); strings.TrimSpace(gap) != "," || strings.Contains(rest, "--") {
		return "", false
	}
	edited, ok := edit.Apply(s.Scenario, edit.Replace(t.source, from.Start, next.Start, ""), edit.Replace(t.source, last.End, last.End, gap+written))
	return edited.Model, ok
}
