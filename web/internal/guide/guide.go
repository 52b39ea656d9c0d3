// Package guide writes the site's five-minute guide, a static page in each language.
// Its figures are exports, made at each build and held to what the text says of them.
package guide

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
)

//go:embed page.html text example preview
var files embed.FS

// Site is what a page needs to know of the site around it.
type Site struct {
	// Address is the site's URL, with its closing slash. If it is empty, the page's addresses are all relative.
	Address string
	// Icon, Preview and Style are files' paths from the site's root.
	Icon, Preview, Style string
}

// File is the name of a language's page.
func File(language messages.Language) string {
	if language == messages.English {
		return "guide.html"
	}
	return "guide-" + string(language) + ".html"
}

// Preview is the PNG for a link to a language's page. It is a screenshot, so that a build needs no browser.
func Preview(language messages.Language) ([]byte, error) {
	return files.ReadFile("preview/" + string(language) + ".png")
}

// Page is the guide in one language, with its figures drawn.
type Page struct {
	Language, Other messages.Language
	Figures         map[string]figure
	// Source is the input's header and rows at the second run.
	Source [][]string
	// FigureStyle is the CSS that the figures need.
	FigureStyle string
}

// Draw makes a page's figures. It fails if one cannot be made, or does not show what the text says that it does.
func Draw(engine core.Engine, language messages.Language) (Page, error) {
	source, err := sourceAtLastRun()
	if err != nil {
		return Page{}, err
	}
	p := Page{Language: language, Other: messages.Japanese, Figures: map[string]figure{}, Source: source}
	if language == p.Other {
		p.Other = messages.English
	}
	for _, planned := range plans {
		drawn, err := planned.draw(engine, language)
		if err != nil {
			return Page{}, fmt.Errorf("the figure %s: %w", planned.id, err)
		}
		p.Figures[planned.id], p.FigureStyle = drawn, drawn.style
	}
	return p, nil
}

// Render writes the page's HTML.
func (p Page) Render(site Site) ([]byte, error) {
	layout, err := template.New("page.html").Option("missingkey=error").Funcs(template.FuncMap{"file": File}).
		ParseFS(files, "page.html", "text/"+string(p.Language)+".html")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, struct {
		Page
		Site
	}{p, site})
	return out.Bytes(), err
}
