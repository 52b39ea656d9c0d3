package sqltext

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/flosch/pongo2/v6"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/scenario"
)

// Templates are the pongo2 files that spell a warehouse's statements, one each, under templates/.
// In them, «name|text» marks a clause, and «name:key,key|text» adds the config keys that bring it about.
// A user's text is only ever a value here, never a template.
type Templates struct {
	parsed map[string]func() template
}

type template struct {
	*pongo2.Template
	// variables must all be supplied: pongo2 would render a misspelt one as nothing.
	variables []string
}

// Values are a template's variables. A string of several lines is indented to match its place.
type Values map[string]any

// NewTemplates takes embedded files, and parses each on first use.
func NewTemplates(files fs.FS) *Templates {
	names, _ := fs.Glob(files, "templates/*.sql")
	t := &Templates{parsed: map[string]func() template{}}
	for _, path := range names {
		name := strings.TrimSuffix(strings.TrimPrefix(path, "templates/"), ".sql")
		t.parsed[name] = sync.OnceValue(func() template { return parse(files, path) })
	}
	return t
}

// Statement renders the template called name, and marks it as a statement that does what its name says.
func (t *Templates) Statement(name string, values Values) string {
	return Mark(scenario.SpanStatement, name, t.Render(name, values))
}

// Render renders the template called name. It panics on a broken template: they are ours, and each has a test.
func (t *Templates) Render(name string, values Values) string {
	parsed := t.parsed[name]()
	for _, variable := range parsed.variables {
		if _, given := values[variable]; !given {
			panic(fmt.Sprintf("sqltext: template %s: no value for %s", name, variable))
		}
	}
	context := make(pongo2.Context, len(values))
	for key, value := range values {
		context[key] = indentable(value)
	}
	text, err := parsed.Execute(context)
	if err != nil {
		panic(fmt.Sprintf("sqltext: template %s: %v", name, err))
	}
	return text
}

func indentable(value any) any {
	switch value := value.(type) {
	case string:
		return block(value)
	case []string:
		blocks := make([]string, len(value))
		for i, text := range value {
			blocks[i] = block(text)
		}
		return blocks
	}
	return value
}

func parse(files fs.FS, path string) template {
	source, err := fs.ReadFile(files, path)
	if err != nil {
		panic(err)
	}
	// pongo2 escapes HTML unless told otherwise, and its switch for that is process-wide.
	text := "{% autoescape off %}" + markClauses(strings.TrimSpace(string(source))) + "{% endautoescape %}"
	return template{pongo2.Must(pongo2.NewSet(path, noIncludes{}).FromString(text)), variablesOf(string(source))}
}

var variableUse = lazy.Regexp(`\{\{-? *(\w+)|\{%-? *(?:(?:el)?if +(?:not +)?|for +(\w+) +in +)(\w+)`)

// variablesOf lists the names that a template prints, tests or loops over, apart from its loops' own.
func variablesOf(source string) []string {
	var variables []string
	local := []string{"forloop"}
	for _, use := range variableUse().FindAllStringSubmatch(source, -1) {
		if name := use[1] + use[3]; !slices.Contains(local, name) {
			variables = append(variables, name)
		}
		local = append(local, use[2])
	}
	return variables
}

func markClauses(source string) string {
	parts := strings.Split(strings.ReplaceAll(source, "»", closeSpan), "«")
	for i := 1; i < len(parts); i++ {
		label, text, _ := strings.Cut(parts[i], "|")
		name, keys, _ := strings.Cut(label, ":")
		parts[i] = opening(scenario.SpanClause, name, keys) + text
	}
	return strings.Join(parts, "")
}

// noIncludes keeps pongo2 away from the file system. Statements are composed in Go.
type noIncludes struct{}

func (noIncludes) Abs(_, name string) string { return name }

func (noIncludes) Get(string) (io.Reader, error) { return nil, errors.ErrUnsupported }

// Script joins the statements that are not empty, with a blank line between them.
func Script(statements ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(statements), func(statement string) bool { return statement == "" }), "\n\n")
}
