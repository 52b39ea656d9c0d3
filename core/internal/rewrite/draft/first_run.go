package draft

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/template/lex"
)

// tagsOf lists a text's expressions and statements.
func tagsOf(text string) (tags []lex.Piece) {
	for p := range lex.Pieces(text) {
		if p.Kind == lex.Expression || p.Kind == lex.Statement {
			p.Tokens = slices.Clone(p.Tokens)
			tags = append(tags, p)
		}
	}
	return tags
}

// asFirstRun settles each {% if %} that is_incremental() decides, as a first run does. One that sets config stays.
func asFirstRun(text string) string {
	for done := 0; ; done++ {
		tags := tagsOf(text)
		if done >= len(tags) {
			return text
		}
		if settled := settle(text, tags[done:]); settled != text {
			text, done = settled, done-1
		}
	}
}

// settle keeps the one arm that a first run takes, if the first of the tags opens such a block.
func settle(text string, tags []lex.Piece) string {
	open := tags[0]
	if !open.Opens("if") {
		return text
	}
	holds, known := onFirstRun(open.Tokens[1:])
	next, end, closed := arms(tags)
	if !known || !closed || lex.Code(text[open.Start:end.End]).Has("config") {
		return text
	}
	switch {
	case holds:
		return cut(cut(text, next.Start, end.End), open.Start, open.End)
	case next.Opens("elif"):
		keyword := next.Tokens[0]
		return cut(text[:keyword.Start]+"if"+text[keyword.End():], open.Start, next.Start)
	case next.Opens("else"):
		return cut(cut(text, end.Start, end.End), open.Start, next.End)
	}
	return cut(text, open.Start, end.End)
}

// arms finds the tag that ends the first arm of the {% if %} that tags begin with, and its {% endif %}.
func arms(tags []lex.Piece) (next, end lex.Piece, closed bool) {
	depth := 0
	for _, tag := range tags[1:] {
		ends := tag.Opens("endif")
		if depth == 0 && next.End == 0 && (ends || tag.Opens("else") || tag.Opens("elif")) {
			next = tag
		}
		switch {
		case tag.Opens("if"), tag.Opens("for"):
			depth++
		case ends && depth == 0:
			return next, tag, true
		case ends, tag.Opens("endfor"):
			depth--
		}
	}
	return next, end, false
}

// onFirstRun is the value of a test when is_incremental() is false, if that alone decides it.
func onFirstRun(test lex.Tokens) (holds, known bool) {
	for _, join := range []struct {
		word    string
		decides bool
	}{{"if", false}, {"or", true}, {"and", false}} {
		parts := splitAt(test, join.word)
		if len(parts) == 1 {
			continue
		}
		return join.decides, join.word != "if" && slices.ContainsFunc(parts, func(part lex.Tokens) bool {
			holds, known := onFirstRun(part)
			return known && holds == join.decides
		})
	}
	switch {
	case test.Is(0, "not"):
		holds, known = onFirstRun(test[1:])
		return !holds, known
	case len(test) > 2 && test.Is(0, "(") && len(test.Bracketed(0)) == len(test):
		return onFirstRun(test[1 : len(test)-1])
	}
	return false, len(test) == 3 && test.Calls(0, "is_incremental")
}

// splitAt cuts tokens at a word, outside brackets.
func splitAt(tokens lex.Tokens, word string) (parts []lex.Tokens) {
	start := 0
	for i := 0; i < len(tokens); i++ {
		switch tokens[i].Text {
		case "(", "[", "{":
			i += len(tokens.Bracketed(i)) - 1
		case word:
			parts, start = append(parts, tokens[start:i]), i+1
		}
	}
	return append(parts, tokens[start:])
}

// cut takes a range out, with the lines that it leaves empty and without doubling a blank line or a space.
func cut(text string, start, end int) string {
	before, after := text[:start], text[end:]
	head, tail := strings.TrimRight(before, " \t"), strings.TrimLeft(after, " \t")
	rest, endsLine := cutLineEnd(tail)
	switch beginsLine := head == "" || strings.HasSuffix(head, "\n"); {
	case beginsLine && endsLine:
		gapAbove := head == "" || strings.HasSuffix(head, "\n\n") || strings.HasSuffix(head, "\n\r\n")
		if below, gapBelow := cutLineEnd(rest); gapAbove && rest == "" {
			head = strings.TrimSuffix(strings.TrimSuffix(head, "\n"), "\r")
		} else if gapAbove && gapBelow {
			rest = below
		}
		return head + rest
	case endsLine:
		return head + tail
	case beginsLine || head != before:
		return before + tail
	}
	return before + after
}

// cutLineEnd reports whether a line ends where a text begins, and gives what follows that.
func cutLineEnd(text string) (rest string, found bool) {
	rest, found = strings.CutPrefix(strings.TrimPrefix(text, "\r"), "\n")
	return rest, found || text == ""
}
