package core

import (
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// ExportOptions say what Export writes.
type ExportOptions struct {
	// Format is "markdown", "html" or "svg".
	Format string
	// Site is the playground's http or https URL, to which the export links back.
	// The default is that of "increlab serve", http://127.0.0.1:8080/.
	Site string
	// Width is that of a picture, in pixels, from 320 to 4000. The default is 680.
	Width int
	// Engine runs the rows of a view that shows them or a probe. No other view needs one.
	Engine Engine
	// Options give the language of a link whose view names none.
	Options
}

// Export writes the comparison of a link's scenario, with the panes, the language and the theme of its view.
// It holds only what Share keeps. A model that fails has both an Error and a Text, which shows the model and that error.
func Export(link scenario.Link, options ExportOptions) (result scenario.Export) {
	defer report.OnBug(options.Language, func(bug *scenario.Error) { result = scenario.Export{Error: bug} })
	language := exportLanguage(link.View, options.Options)
	write, known := map[string]func(*export.Document) string{
		"markdown": (*export.Document).Markdown,
		"html":     (*export.Document).HTML,
		"svg":      (*export.Document).SVG,
	}[options.Format]
	if !known {
		return misusedExport(messages.New("export.bad_format", "format", options.Format), language)
	}
	site, problem := export.ParseSite(options.Site)
	if !problem.IsZero() {
		return misusedExport(problem, language)
	}
	shared := Share(link, ShareOptions{Options: Options{Language: language}})
	if shared.Error != nil {
		return scenario.Export{Error: shared.Error}
	}
	link = shared.Link
	comparison := Compare(link.Scenario, Options{Language: language})
	if comparison.Error != nil && comparison.Error.Code == diag.InvalidScenario {
		return scenario.Export{Error: comparison.Error}
	}
	if link.View.Theme != "light" && link.View.Theme != "dark" {
		link.View.Theme = ""
	}
	return scenario.Export{Text: write(export.New(link, comparison, site, language)), Error: comparison.Error}
}

func exportLanguage(view scenario.View, options Options) messages.Language {
	for _, language := range []messages.Language{messages.Language(view.Lang), options.Language} {
		if language == messages.English || language == messages.Japanese {
			return language
		}
	}
	return messages.English
}

func misusedExport(problem messages.Text, language messages.Language) scenario.Export {
	return scenario.Export{Error: &scenario.Error{Code: "usage", Message: problem.In(language)}}
}
