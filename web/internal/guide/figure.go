package guide

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// figure is a plan, drawn.
type figure struct {
	ID     string
	Markup template.HTML
	// Address opens the same view in the playground.
	Address string
	// style is the CSS that every export needs.
	style string
}

func (p plan) draw(engine core.Engine, language messages.Language) (figure, error) {
	s, err := example(p.model)
	if err != nil {
		return figure{}, err
	}
	link := scenario.Link{Scenario: s, View: p.view}
	link.View.Lang = string(language)
	drawn := figure{ID: p.id, Address: "./#" + link.Fragment()}

	link.View.Bare = p.part == ""
	exported := core.Export(link, core.ExportOptions{Format: "fragment", Engine: engine})
	if exported.Error != nil {
		return figure{}, exported.Error
	}
	document, err := html.Parse(strings.NewReader(exported.Text))
	if err != nil {
		return figure{}, err
	}
	style, piece := first(document, "style"), first(document, cmp.Or(p.part, ".blocks"))
	if style == nil || piece == nil {
		return figure{}, errors.New("the export lacks its style or its piece")
	}
	// Both languages show the same rows.
	if language == messages.English {
		if err := checkShown(piece, p.shows); err != nil {
			return figure{}, err
		}
	}
	if err := p.explain(piece, s, language); err != nil {
		return figure{}, err
	}
	leaveOutline(piece)
	var markup strings.Builder
	err = html.Render(&markup, piece)
	drawn.Markup, drawn.style = template.HTML(markup.String()), style.FirstChild.Data
	return drawn, err
}

// explain puts the plan's clauses, each with its meaning, between the piece's SQL and its rows.
func (p plan) explain(piece *html.Node, s scenario.Scenario, language messages.Language) error {
	if len(p.clauses) == 0 {
		return nil
	}
	code, texts := first(piece, ".code"), clausesOf(s, p.view.Pane)
	list := `<dl class="clauses">`
	for _, name := range p.clauses {
		if code == nil || texts[name] == "" || !strings.Contains(textOf(code), texts[name]) {
			return fmt.Errorf("its SQL lacks the clause %s", name)
		}
		list += "<div><dt><code>" + html.EscapeString(texts[name]) + "</code></dt><dd>" + withCodeSpans(messages.New("clause."+name).In(language)) + "</dd></div>"
	}
	code.Parent.InsertBefore(&html.Node{Type: html.RawNode, Data: list + "</dl>"}, code.NextSibling)
	return nil
}

// clausesOf gives the SQL of a pane's clauses, by their names.
func clausesOf(s scenario.Scenario, id string) map[string]string {
	texts := map[string]string{}
	for _, pane := range core.Compare(s, core.Options{}).Panes {
		for _, step := range pane.Steps {
			for _, span := range step.Spans {
				if pane.ID == id && span.Kind == scenario.SpanClause {
					texts[span.Name] = strings.Trim(step.SQL[span.Start:span.End], " ;")
				}
			}
		}
	}
	return texts
}

func withCodeSpans(text string) string {
	parts := strings.Split(html.EscapeString(text), "`")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = "<code>" + parts[i] + "</code>"
	}
	return strings.Join(parts, "")
}

// leaveOutline keeps a piece's titles and tables out of the page's headings and landmarks.
func leaveOutline(piece *html.Node) {
	for _, heading := range all(piece, "h2, h3") {
		heading.Data, heading.DataAtom = "p", 0
	}
	for _, region := range all(piece, "[role=region]") {
		for i, attribute := range region.Attr {
			if attribute.Key == "role" {
				region.Attr[i].Val = "group"
			}
		}
	}
}

func first(under *html.Node, selector string) *html.Node {
	return cascadia.MustCompile(selector).MatchFirst(under)
}

func all(under *html.Node, selector string) []*html.Node {
	return cascadia.MustCompile(selector).MatchAll(under)
}
