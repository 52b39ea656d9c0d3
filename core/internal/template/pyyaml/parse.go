package pyyaml

import (
	"errors"
	"io"
	"runtime"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

// linesAdded is the blank line that decode puts first, because go-yaml's errors cannot name the first line.
const linesAdded = 1

var errTooDeep = errors.New("nested too deeply")

// hiddenMark stands for a "?" in unquoted text between brackets, which go-yaml refuses and dbt's parser allows.
const hiddenMark = "\U0010FFFD"

func parse(text string) ([]*yaml.Node, error) {
	documents, err := decode(text)
	if err == nil || !strings.Contains(err.Error(), "',' or") || !strings.Contains(text, "?") || strings.Contains(text, hiddenMark) {
		return documents, err
	}
	// One that stands alone marks a key, and stays.
	hide := strings.NewReplacer(" ? ", " ? ", "\n? ", "\n? ", "{? ", "{? ", "[? ", "[? ", "?", hiddenMark)
	if hidden, again := decode(hide.Replace("\n" + strings.TrimPrefix(text, "\ufeff"))[1:]); again == nil {
		restoreMarks(hidden)
		return hidden, nil
	}
	return nil, err
}

func restoreMarks(nodes []*yaml.Node) {
	for _, n := range nodes {
		n.Value = strings.ReplaceAll(n.Value, hiddenMark, "?")
		restoreMarks(n.Content)
	}
}

// decode returns up to two documents, which is enough to know that there are too many.
func decode(text string) ([]*yaml.Node, error) {
	input := &shallowReader{text: "\n" + strings.TrimPrefix(text, "\ufeff")}
	if openers(text) > jinja.MaxDepth {
		input.maxFrames = sort.Search(maxCallerFrames, func(n int) bool { return !hasFrames(n) }) + framesPerLevel*jinja.MaxDepth
	}
	decoder := yaml.NewDecoder(input)
	var documents []*yaml.Node
	for range 2 {
		document := new(yaml.Node)
		switch err := decoder.Decode(document); {
		case input.wentTooDeep:
			return nil, errTooDeep
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return nil, err
		}
		documents = append(documents, document)
	}
	return documents, nil
}

const (
	// framesPerLevel is more than the calls that go-yaml makes for one level of nesting.
	framesPerLevel  = 5
	maxCallerFrames = 1 << 20
)

// shallowReader stops feeding go-yaml once it has recursed well past the limit. go-yaml's own limit of 10,000 levels
// is more than a browser's stack holds, and only a full parser could tell the depth from the text.
type shallowReader struct {
	text string
	// maxFrames is 0 for a text that cannot be deep, as walking the stack is slow.
	maxFrames int
	// unchecked is how many levels may have opened since the stack was last walked.
	unchecked   int
	wentTooDeep bool
}

func (r *shallowReader) Read(buffer []byte) (int, error) {
	const stride = 128
	if r.maxFrames > 0 && r.unchecked >= stride {
		if r.unchecked, r.wentTooDeep = 0, hasFrames(r.maxFrames); r.wentTooDeep {
			return 0, errTooDeep
		}
	}
	if r.text == "" {
		return 0, io.EOF
	}
	n := copy(buffer, r.text[:min(len(r.text), stride)])
	r.unchecked, r.text = r.unchecked+openers(r.text[:n]), r.text[n:]
	return n, nil
}

// openers counts the marks that can open a collection, as each level has one of its own.
func openers(text string) (marks int) {
	for _, mark := range []string{"[", "{", "-", ":", "?"} {
		marks += strings.Count(text, mark)
	}
	return marks
}

// hasFrames reports whether the call stack is deeper than n.
func hasFrames(n int) bool { return runtime.Callers(n, make([]uintptr, 1)) > 0 }

// lineIndex finds the lines of a source, which are counted from 1.
type lineIndex struct {
	source *diag.Source
	// ends has the offset after each line's break.
	ends []int
}

func newLineIndex(source *diag.Source) lineIndex {
	index := lineIndex{source, []int{0}}
	for offset, r := range source.Text {
		if (r < ' ' || r > '~') && strings.ContainsRune(lineBreaks, r) || r == '\r' && !strings.HasPrefix(source.Text[offset:], "\r\n") {
			index.ends = append(index.ends, offset+len(string(r)))
		}
	}
	if index.count() == 0 || index.ends[index.count()] < len(source.Text) {
		index.ends = append(index.ends, len(source.Text))
	}
	return index
}

func (l lineIndex) count() int { return len(l.ends) - 1 }

func (l lineIndex) bounds(line int) (start, end int) {
	line = max(1, min(line, l.count()))
	start = l.ends[line-1]
	return start, start + len(strings.TrimRight(l.source.Text[start:l.ends[line]], "\r"+lineBreaks))
}

func (l lineIndex) text(line int) string {
	start, end := l.bounds(line)
	return l.source.Text[start:end]
}

// place covers a line without the spaces that indent it.
func (l lineIndex) place(line int) diag.Place {
	_, end := l.bounds(line)
	return diag.Place{Source: l.source, Start: end - len(strings.TrimLeft(l.text(line), " ")), End: end}
}
