package draft

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
)

// Replace makes some tests the filter. They may hold Jinja and line breaks, and an OR among them must be in brackets.
func (f *Filter) Replace(sql string) []edit.Edit {
	if sql = f.Cased(sql); f.arm == nil {
		return f.insert(sql)
	}
	t := f.text
	at, _ := t.place(f.tests)
	// A comment that the new tests have is not written twice.
	comments := slices.DeleteFunc(t.commentsIn(f.tests), func(comment string) bool { return strings.Contains(sql, comment) })
	return []edit.Edit{t.put(at, strings.Join(append(comments, sql), "\n"), t.indentAt(at.Start))}
}

// Rephrase puts an edited copy of Text in its place, with the comments and indents that it has.
func (f *Filter) Rephrase(text string) []edit.Edit {
	at, _ := f.text.place(f.tests)
	return []edit.Edit{f.text.put(at, text, "")}
}

// ownWords matches the words that the writers spell, and before them what must be passed over: Jinja, quotes, comments and qualified names.
var ownWords = lazy.Regexp(`(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|'[^']*'|"[^"]*"|` + "`[^`]*`" + `|--[^\n]*|/\*.*?\*/|\w*(?:[.:-]\w+)+|\b(` +
	`select|from|where|and|or|not|in|is|null|union|all|as|interval|cast|coalesce|max|least|hour|day|month|year|dateadd|` +
	`(?:current_)?(?:date|datetime|timestamp)(?:_sub|_add|_trunc)?)\b`)

// Cased puts keywords in capitals where the SELECT has its own so. A word that the model spells in lower case may be a name, and stays.
func (f *Filter) Cased(sql string) string {
	if !strings.HasPrefix(f.text.sql[f.stage.Node.Start:], "SELECT") {
		return sql
	}
	for _, at := range slices.Backward(ownWords().FindAllStringSubmatchIndex(sql, -1)) {
		word := sql[at[0]:at[1]]
		if at[2] >= 0 && (word == "where" || word == "and" || !slices.ContainsFunc(f.text.words, func(w syntax.Token) bool { return w.Text == word })) {
			sql = sql[:at[0]] + strings.ToUpper(word) + sql[at[1]:]
		}
	}
	return sql
}

// Above puts statements on the lines before the SQL begins. It gives nil if that is inside a block.
func (f *Filter) Above(statements string) []edit.Edit {
	t := f.text
	at, ok := t.place(t.words[0].Span)
	before, _ := t.line(at)
	if !ok || strings.TrimSpace(before) != "" || t.armAt(at.Start) != nil {
		return nil
	}
	// A comment just above belongs to the SQL.
	end := len(commentLines().ReplaceAllString(t.source.Text[:at.Start-len(before)], "\n"))
	return []edit.Edit{t.put(syntax.Span{Start: end, End: end}, statements+"\n\n", "")}
}

var commentLines = lazy.Regexp(`\n(--.*\n)+$`)

// RemoveOthers takes out further filters. What they limited is then read whole, which no row can be the worse for.
func RemoveOthers(others []*Filter) (c Candidate) {
	for _, f := range others {
		c = c.With(Candidate{Edits: f.Remove(), Changes: []Change{{
			Code: "other_filter_removed", Reason: messages.New("locate.other_removed", "condition", strings.Join(strings.Fields(f.Text), " ")),
		}}})
	}
	return c
}

func (f *Filter) insert(sql string) (edits []edit.Edit) {
	t, n := f.text, f.stage.Node
	clause, _ := t.place(lastClause(n))
	lead, closer := f.Cased("where "), ""
	if n.Where != nil {
		lead = f.Cased("and ")
	}
	if chain, ok := n.Where.(*syntax.Chain); ok && chain.Op == "OR" {
		edits, closer = append(edits, t.put(syntax.Span{Start: clause.Start, End: clause.Start}, "(", "")), ")"
	}
	_, rest := t.line(clause)
	if code := strings.TrimSpace(rest); code != "" && (!strings.HasPrefix(code, "--") || strings.Contains(code, "{")) {
		inline := closer + " {% if is_incremental() %} " + lead + sql + " {% endif %}"
		return append(edits, t.put(syntax.Span{Start: clause.End, End: clause.End}, inline, t.indentAt(clause.End)))
	}
	word, _ := t.around(lastClause(n))
	start, _ := t.place(word.Span)
	block := closer + rest + "\n{% if is_incremental() %}\n" + lead + sql + "\n{% endif %}"
	return append(edits, t.put(syntax.Span{Start: clause.End, End: clause.End + len(rest)}, block, t.indentAt(start.Start)))
}

// Remove leaves the model with no incremental filter. The if goes too, unless it has an else or holds something more.
func (f *Filter) Remove() []edit.Edit {
	if f.arm == nil {
		return nil
	}
	t, part := f.text, f.tests
	switch before, after := t.around(part); {
	case after.Is("AND") && t.armOf(after.Span) == f.arm:
		part.End = after.End
	case t.armOf(before.Span) == f.arm && (before.Is("AND") || before.Is("WHERE") && !after.Is("AND")):
		part.Start = before.Start
	default:
		// The WHERE or the AND is outside the arm, and needs a test.
		return f.Replace("1 = 1")
	}
	at, _ := t.place(part)
	var edits []edit.Edit
	cuts := []syntax.Span{at}
	if comments := t.commentsIn(part); len(comments) > 0 {
		edits, cuts = append(edits, t.put(at, strings.Join(comments, "\n")+"\n", t.indentAt(at.Start))), nil
	}
	if f.fillsArm(part, at) {
		cuts = slices.Concat([]syntax.Span{f.arm.open}, cuts, []syntax.Span{f.arm.end})
	}
	return append(edits, t.cut(cuts)...)
}

// fillsArm reports whether the if has nothing but comments beside a part of the SELECT, which is written at a range.
func (f *Filter) fillsArm(part, at syntax.Span) bool {
	t, body := f.text, f.arm.body()
	before, after := t.around(part)
	return f.arm.alone && !t.prints(body, before) && !t.prints(body, after) && !slices.ContainsFunc(t.pieces, func(p lex.Piece) bool {
		piece := syntax.Span{Start: p.Start, End: p.End}
		return p.Kind != lex.Text && p.Kind != lex.Comment && piece.Within(body) && !piece.Within(at)
	})
}

// cut deletes ranges of the model, which are in order, and the lines that they leave empty.
func (t *modelText) cut(ranges []syntax.Span) (edits []edit.Edit) {
	text := t.source.Text
	for i := 0; i < len(ranges); i++ {
		at := ranges[i]
		for ; i+1 < len(ranges) && strings.TrimSpace(text[at.End:ranges[i+1].Start]) == ""; i++ {
			at.End = ranges[i+1].End
		}
		before, after := t.line(at)
		kept, gap := strings.TrimRight(before, " \t"), ""
		switch {
		case kept == "" && strings.TrimSpace(after) == "":
			_, below, _ := strings.Cut(text[at.End:], "\n")
			at = syntax.Span{Start: at.Start - len(before), End: len(text) - len(below)}
		case kept == "":
			at.End += len(after) - len(strings.TrimLeft(after, " \t"))
		default:
			at.Start -= len(before) - len(kept)
			if after != "" && !strings.ContainsAny(after[:1], " \t)") {
				gap = " "
			}
		}
		edits = append(edits, t.put(at, gap, ""))
	}
	return edits
}
