package site

import (
	"bytes"
	_ "embed"
	"html/template"
	"regexp"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/guide"
	"github.com/increlab/increlab/web/internal/manual"
)

//go:embed findings.html
var findingsSource string

var findingsTemplate = template.Must(template.New("findings").Funcs(template.FuncMap{"prose": prose, "example": exampleOf, "guide": guide.File}).Parse(findingsSource))

// findingsPage is what findings.html shows: all of it in English, then all of it in Japanese.
type findingsPage struct {
	manual.Manual
	Shell shell
}

// exampleOf is the gallery's example of a finding, or nil.
func exampleOf(code string) *examples.Pitfall {
	if pitfall, known := examples.PitfallFor(code); known {
		return &pitfall
	}
	return nil
}

func renderFindings(around shell) ([]byte, error) {
	texts, err := manual.Read()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = findingsTemplate.Execute(&out, findingsPage{texts, around})
	return out.Bytes(), err
}

var (
	codeSpan = regexp.MustCompile("`([^`]+)`")
	webLink  = regexp.MustCompile(`\[([^\]]+)\]\((https://[^)]+)\)`)
	// docLink leads to a page under docs/, which the site does not hold.
	docLink = regexp.MustCompile(`\[([^\]]+)\]\([a-z]+\.md[^)]*\)`)
)

func prose(text manual.Wording, language messages.Language) template.HTML {
	html := codeSpan.ReplaceAllString(template.HTMLEscapeString(text[language]), "<code>$1</code>")
	html = webLink.ReplaceAllString(html, `<a href="$2" rel="noreferrer">$1</a>`)
	return template.HTML(docLink.ReplaceAllString(html, "$1"))
}
