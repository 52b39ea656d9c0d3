package tools

import (
	"reflect"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// exporter keeps its last search and ranking, as the dialog asks again for every format, width and theme.
type exporter struct {
	// probing has the engine, and is nil in a Worker without one.
	probing *search
	asked   probeQuestion
	found   scenario.Probed
	ranked  probeQuestion
	chosen  scenario.Chosen
}

type probeQuestion struct {
	scenario scenario.Scenario
	panes    []string
	language messages.Language
}

func (e *exporter) export(request worker.ExportRequest, language messages.Language) scenario.Export {
	options := core.ExportOptions{Format: request.Format, Site: request.Site, Width: request.Width, Options: core.Options{Language: language}}
	if e.probing != nil {
		e.probing.end()
		options.Engine, options.Probe, options.Choose = e.probing.engine, e.probe, e.choose
	}
	if probed := request.Probed(language); probed != nil {
		options.Probe = func(scenario.Scenario, core.ProbeOptions) scenario.Probed { return *probed }
	}
	if request.Chosen != nil {
		options.Choose = func(scenario.Scenario, core.ChooseOptions) scenario.Chosen { return *request.Chosen }
	}
	return core.Export(request.Link, options)
}

func (e *exporter) probe(s scenario.Scenario, options core.ProbeOptions) scenario.Probed {
	if asked := (probeQuestion{s, options.Panes, options.Language}); e.found.Error != nil || !reflect.DeepEqual(asked, e.asked) {
		e.asked, e.found = asked, core.Probe(s, e.probing.engine, options)
	}
	return e.found
}

func (e *exporter) choose(s scenario.Scenario, options core.ChooseOptions) scenario.Chosen {
	if asked := (probeQuestion{scenario: s, language: options.Language}); e.chosen.Error != nil || !reflect.DeepEqual(asked, e.ranked) {
		e.ranked, e.chosen = asked, core.Choose(s, e.probing.engine, options)
	}
	return e.chosen
}
