package tools

import (
	"reflect"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// exporter keeps its last search, as the dialog asks again for every format, width and theme.
type exporter struct {
	// probing has the engine, and is nil in a Worker without one.
	probing *search
	asked   probeQuestion
	found   scenario.Probed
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
		options.Engine, options.Probe = e.probing.engine, e.probe
	}
	if probed := request.Probed(language); probed != nil {
		options.Probe = func(scenario.Scenario, core.ProbeOptions) scenario.Probed { return *probed }
	}
	return core.Export(request.Link, options)
}

func (e *exporter) probe(s scenario.Scenario, options core.ProbeOptions) scenario.Probed {
	if asked := (probeQuestion{s, options.Panes, options.Language}); e.found.Error != nil || !reflect.DeepEqual(asked, e.asked) {
		e.asked, e.found = asked, core.Probe(s, e.probing.engine, options)
	}
	return e.found
}
