package core

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// ExportOptions say what Export writes.
type ExportOptions struct {
	// Format is "markdown", "html", "svg", "embed" for the address of an embed that shows its piece before it has loaded,
	// or "fragment" for a style element and a div, to go in a page of your own.
	Format string
	// Site is the playground's http or https URL, to which the export links back.
	// The default is that of "increlab serve", http://127.0.0.1:8080/.
	Site string
	// Width is that of a picture, in pixels, from 320 to 4000. The default is 680.
	Width int
	// Engine runs the rows of a view that shows them, a probe or what was Tried. Without one, that last is left out.
	Engine Engine
	// Probe, if set, is called in place of the function Probe, by a program that has or keeps its results.
	Probe func(scenario.Scenario, ProbeOptions) scenario.Probed
	// Choose, if set, is likewise called in place of the function Choose.
	Choose func(scenario.Scenario, ChooseOptions) scenario.Chosen
	// Options give the language of a link whose view names none.
	Options
}

// Export writes what a link's view shows, in its language and theme. It holds only what Share keeps.
// A model that fails has both an Error and a Text, which shows the model and that error.
func Export(link scenario.Link, options ExportOptions) (result scenario.Export) {
	defer report.OnBug(options.Language, func(bug *scenario.Error) { result = scenario.Export{Error: bug} })
	language := exportLanguage(link.View, options.Options)
	options.Language, options.Width = language, cmp.Or(options.Width, figure.DefaultWidth)
	if !slices.Contains([]string{"markdown", "html", "svg", "embed", "fragment"}, options.Format) {
		return misusedExport(messages.New("export.bad_format", "format", options.Format), language)
	}
	if problem := export.CheckWidth(options.Width); !problem.IsZero() {
		return misusedExport(problem, language)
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
	if options.Format == "embed" {
		return embedAddress(link, comparison, site, options)
	}
	document := export.New(link, comparison, site, language, options.Format)
	piece, failure := pieceOf(document, link, options)
	if failure != nil {
		return scenario.Export{Error: failure}
	}
	result = layOut(document.Figure(piece), options)
	result.Error = piece.Error
	return result
}

func layOut(f figure.Figure, options ExportOptions) (result scenario.Export) {
	switch options.Format {
	case "markdown":
		result.Text = f.Markdown()
	case "html":
		result.Text = f.HTML()
	case "fragment":
		result.Text = "<style>" + figure.Style(f.Theme) + "</style>\n" + `<div class="figure">` + f.Fragment() + "</div>\n"
	default:
		result.Width = options.Width
		result.Text, result.Height = f.SVG(options.Width)
	}
	result.Characters = utf8.RuneCountInString(result.Text)
	return result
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
	return scenario.Export{Error: &scenario.Error{Code: diag.Usage, Message: problem.In(language)}}
}
