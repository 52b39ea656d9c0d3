package draft

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/template/lex"
)

// part is a piece of a model, or a whole block.
type part struct {
	start, end int
	// sets is the variable that it fills, or the quoted name of a statement. It is "" for a part that does anything else.
	sets  string
	reads []string
	// steers says that it is an if or a for, which matters only for what is inside it.
	steers bool
	inside []*part
}

// outline leaves out white space and Jinja's comments.
func outline(text string) []*part {
	open := []*part{{}}
	for piece := range lex.Pieces(text) {
		top, written := open[len(open)-1], text[piece.Start:piece.End]
		p := &part{start: piece.Start, end: piece.End}
		if piece.Kind == lex.Expression || piece.Kind == lex.Statement {
			p.reads = namesRead(lex.Code(written))
		}
		switch keyword := piece.Tokens.At(0).Text; {
		case piece.Kind == lex.Comment || strings.TrimSpace(written) == "":
		case piece.Kind != lex.Statement:
			top.inside = append(top.inside, p)
		case keyword == "else" || keyword == "elif":
			top.reads = append(top.reads, p.reads...)
		case strings.HasPrefix(keyword, "end") && len(open) > 1:
			top.end, open = piece.End, open[:len(open)-1]
		default:
			p.sets, p.steers = filledBy(piece.Tokens), keyword == "if" || keyword == "for"
			if top.inside = append(top.inside, p); opensBlock(piece.Tokens) {
				open = append(open, p)
			}
		}
	}
	return open[0].inside
}

func opensBlock(tag lex.Tokens) bool {
	if tag.Is(0, "set") {
		return len(splitAt(tag, "=")) == 1
	}
	return slices.Contains(strings.Fields("if for call macro filter with block"), tag.At(0).Text)
}

// filledBy names what a statement does nothing but fill.
func filledBy(tag lex.Tokens) string {
	grows := func(at int) bool {
		return tag.Is(at+1, ".") && slices.Contains(strings.Fields("append extend update"), tag.At(at+2).Text) && len(tag.Bracketed(at+3)) == len(tag)-at-3
	}
	switch {
	case tag.Is(0, "do") && tag.Is(4, "(") && grows(1):
		return tag[1].Text
	case tag.Is(0, "set") && tag.Is(1, "_") && tag.Is(6, "(") && grows(3):
		return tag[3].Text
	case tag.Is(0, "set") && (len(tag) == 2 || tag.Is(2, "=")) && !tag.Has("append") && !tag.Has("pop"):
		return tag[1].Text
	case tag.Is(0, "call") && tag.Calls(1, "statement") && len(tag.StringArguments(2)) > 0:
		return "'" + tag.StringArguments(2)[0] + "'"
	}
	return ""
}

func namesRead(code lex.Tokens) (names []string) {
	for i, token := range code {
		if token.Kind == lex.Name && !code.Is(i-1, ".") && !code.Is(i+1, "=") {
			names = append(names, token.Text)
		}
		if code.Calls(i, "load_result") {
			for _, name := range code.StringArguments(i + 1) {
				names = append(names, "'"+name+"'")
			}
		}
	}
	return names
}

// needed is a set of names whose values matter.
type needed map[string]bool

// spread adds what the parts that matter read, until there is no more. Those that stay matter whatever reads them.
func (n needed) spread(parts []*part, stays func(name string) bool) needed {
	for count := -1; count < len(n); {
		count = len(n)
		n.visit(parts, stays)
	}
	return n
}

func (n needed) visit(parts []*part, stays func(string) bool) (matters bool) {
	for _, p := range parts {
		if p.sets != "" && !n[p.sets] && !stays(p.sets) {
			continue
		}
		if inside := n.visit(p.inside, stays); p.steers && !inside {
			continue
		}
		for _, name := range p.reads {
			n[name] = true
		}
		matters = true
	}
	return matters
}

var writing = lazy.Regexp(`(?i)\b(delete\s+from|insert\s+into|merge\s+(into\s|\{)|update\s.*\sset\s|(create|drop|alter|truncate)\s+(or|table|view|temp))`)

// writes counts what looks like a statement that changes a table.
func writes(text string) int { return len(writing().FindAllString(text, -1)) }

// withoutDead cuts what fills the names that the original needed and the text does not, and the blocks that are left empty. It lists the names.
func withoutDead(text, original string) (tidy string, names []string) {
	before := needed{}.spread(outline(original), func(string) bool { return false })
	stays := func(name string) bool { return !before[name] }
	parts := outline(text)
	after, tidy := needed{}.spread(parts, stays), text
	var prune func(parts []*part)
	prune = func(parts []*part) {
		for _, p := range slices.Backward(parts) {
			wasEmpty := p.steers && len(p.inside) == 0 && strings.Contains(original, text[p.start:p.end])
			if after.visit([]*part{p}, stays) || wasEmpty {
				prune(p.inside)
				continue
			}
			tidy, names = cut(tidy, p.start, p.end), append(names, p.filled()...)
		}
	}
	// A query that writes is run for more than its result.
	if prune(parts); writes(tidy) < writes(text) {
		return text, nil
	}
	slices.Sort(names)
	return tidy, slices.Compact(names)
}

func (p *part) filled() (names []string) {
	if p.sets != "" {
		return []string{p.sets}
	}
	for _, inner := range p.inside {
		names = append(names, inner.filled()...)
	}
	return names
}

// Hoisted gives the one-line settings that some statements read and the model makes below its config(), and the edits that cut them there.
func (s *Subject) Hoisted(statements string) (lines string, cuts []edit.Edit) {
	text, reads, below := s.Scenario.Model, namesRead(lex.Code(statements)), false
	for _, p := range outline(text) {
		below = below || p.sets == "" && slices.Contains(p.reads, "config")
		if !below || len(p.inside) > 0 || !slices.Contains(reads, p.sets) {
			continue
		}
		rest := cut(text, p.start, p.end)
		start := 0
		for start < min(p.start, len(rest)) && rest[start] == text[start] {
			start++
		}
		lines += text[p.start:p.end] + "\n"
		cuts = append(cuts, edit.Replace(edit.Source(s.Scenario, "model"), start, start+len(text)-len(rest), ""))
	}
	return lines, cuts
}
