package draft

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/lex"
)

// modelText holds the model as it is written beside its incremental SELECT. A span is in the one or the other.
type modelText struct {
	source *diag.Source
	pieces []lex.Piece
	// arms are in the order in which they open.
	arms []*arm

	sql             string
	origins         dbt.Origins
	words, comments []syntax.Token
}

// arm is the text between two tags of an if or a for.
type arm struct {
	open, end syntax.Span
	// incremental says that only incremental runs print it, and first that they never do. alone says that it has no else.
	incremental, first, alone bool
}

func (a *arm) body() syntax.Span { return syntax.Span{Start: a.open.End, End: a.end.Start} }

func readText(s *Subject) *modelText {
	compiled, dialect := s.Model.Incremental(), s.Model.Traits.Dialect
	t := &modelText{
		source: edit.Source(s.Scenario, "model"), sql: compiled.SQL, origins: compiled.Origins,
		words: syntax.Words(compiled.SQL, dialect), comments: syntax.Comments(compiled.SQL, dialect),
	}
	var open []*arm
	for piece := range lex.Pieces(t.source.Text) {
		open = t.follow(open, piece)
		piece.Tokens = nil
		t.pieces = append(t.pieces, piece)
	}
	return t
}

// follow gives the arms that are open after a piece.
func (t *modelText) follow(open []*arm, piece lex.Piece) []*arm {
	tag := syntax.Span{Start: piece.Start, End: piece.End}
	next := &arm{open: tag, alone: true}
	continues := piece.Opens("else") || piece.Opens("elif")
	if last := len(open) - 1; last >= 0 && (continues || piece.Opens("endif") || piece.Opens("endfor")) {
		open[last].end, open[last].alone = tag, open[last].alone && !continues
		next.incremental, next.first, next.alone = open[last].first, open[last].incremental, false
		open = open[:last]
	}
	if !continues && !piece.Opens("if") && !piece.Opens("for") {
		return open
	}
	for i := range piece.Tokens {
		if piece.Tokens.Calls(i, "is_incremental") && !piece.Tokens.Has("or") {
			next.first = piece.Tokens.Is(i-1, "not")
			next.incremental = !next.first
		}
	}
	t.arms = append(t.arms, next)
	return append(open, next)
}

// armAt is the innermost arm around a byte of the model, or nil.
func (t *modelText) armAt(at int) *arm {
	for _, a := range slices.Backward(t.arms) {
		if a.open.End <= at && at < a.end.Start {
			return a
		}
	}
	return nil
}

// armOf is the incremental arm that prints a part of the SELECT with no other arm in between, or nil.
func (t *modelText) armOf(part syntax.Span) *arm {
	at, ok := t.place(part)
	if a := t.armAt(at.Start); ok && a != nil && a.incremental && a == t.armAt(at.End-1) {
		return a
	}
	return nil
}

// place is the range of the model that prints a part of the SELECT, with the whole of a tag that prints an end of it.
func (t *modelText) place(part syntax.Span) (at syntax.Span, ok bool) {
	first, last := t.origins.Place(part.Start, part.Start+1), t.origins.Place(part.End-1, part.End)
	for _, end := range []diag.Place{first, last} {
		if end.Source == nil || end.Source.Text != t.source.Text {
			return at, false
		}
	}
	at = syntax.Span{Start: first.Start, End: last.End}
	for _, piece := range t.pieces {
		if piece.Kind == lex.Expression && piece.Start < at.End && at.Start < piece.End {
			at = syntax.Span{Start: min(at.Start, piece.Start), End: max(at.End, piece.End)}
		}
	}
	return at, first.Start < last.End
}

// around gives the words on both sides of a part of the SELECT. One that is not there is empty.
func (t *modelText) around(part syntax.Span) (before, after syntax.Token) {
	for _, word := range t.words {
		if word.End <= part.Start {
			before = word
		} else if word.Start >= part.End {
			return before, word
		}
	}
	return before, after
}

// prints reports whether a range of the model prints a word.
func (t *modelText) prints(at syntax.Span, word syntax.Token) bool {
	place, ok := t.place(word.Span)
	return ok && word.Text != "" && place.Start < at.End && at.Start < place.End
}

// written is the model's text for a part of the SELECT. It fails unless that text stands by itself, and prints nothing else.
func (t *modelText) written(part syntax.Span) (string, bool) {
	at, ok := t.place(part)
	before, after := t.around(part)
	if !ok || t.prints(at, before) || t.prints(at, after) || t.armAt(at.Start) != t.armAt(at.End-1) {
		return "", false
	}
	return t.source.Text[at.Start:at.End], true
}

// lastClause is the part of a SELECT that a new test would follow.
func lastClause(n *syntax.Select) syntax.Span {
	if n.Where != nil {
		return n.Where.Range()
	}
	return n.From.Range()
}

// takesFilter reports whether a test can be added to a SELECT, whichever way the model's other ifs go.
func (t *modelText) takesFilter(n *syntax.Select) bool {
	clause := lastClause(n)
	whole, ok := t.place(syntax.Span{Start: n.Start, End: clause.End})
	if _, spelt := t.written(clause); !ok || !spelt || t.armAt(whole.Start) != t.armAt(whole.End-1) {
		return false
	}
	next := len(t.source.Text)
	if _, after := t.around(clause); after.Text != "" {
		at, _ := t.place(after.Span)
		next = at.Start
	}
	// An arm that prints nothing today may go on with the clause under other vars.
	return !slices.ContainsFunc(t.arms, func(a *arm) bool {
		body := a.body()
		if a.first || !body.Within(syntax.Span{Start: whole.End, End: next}) || body.End < body.Start {
			return false
		}
		return slices.ContainsFunc(strings.Fields(strings.ToLower(t.source.Text[body.Start:body.End])), func(word string) bool {
			return word == "where" || word == "join" || word == "or"
		})
	})
}

// commentsIn lists the SQL's and the Jinja's comments inside a part of the SELECT, as they are written.
func (t *modelText) commentsIn(part syntax.Span) (comments []string) {
	for _, comment := range t.comments {
		if !comment.Within(part) {
			continue
		}
		if text, ok := t.written(comment.Span); ok {
			comments = append(comments, strings.TrimSpace(text))
		}
	}
	at, _ := t.place(part)
	for _, piece := range t.pieces {
		if piece.Kind == lex.Comment && at.Start <= piece.Start && piece.End <= at.End {
			comments = append(comments, t.source.Text[piece.Start:piece.End])
		}
	}
	return comments
}

// line gives what stands before and after a range of the model on its lines.
func (t *modelText) line(at syntax.Span) (before, after string) {
	before = t.source.Text[:at.Start]
	after, _, _ = strings.Cut(t.source.Text[at.End:], "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], strings.TrimSuffix(after, "\r")
}

func (t *modelText) indentAt(at int) string {
	before, after := t.line(syntax.Span{Start: at, End: at})
	line := before + after
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// put is the edit of a range of the model, whose further lines get an indent and the model's own line ends.
func (t *modelText) put(at syntax.Span, text, indent string) edit.Edit {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", edit.LineEnd(t.source.Text)+indent)
	return edit.Replace(t.source, at.Start, at.End, text)
}
