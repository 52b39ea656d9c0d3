package main

import (
	"cmp"
	"flag"
	"fmt"
	"slices"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

func exportVerb() verb {
	share, width := newSharing(), figure.DefaultWidth
	declare := func(flags *flag.FlagSet) {
		share.declare(flags)
		flags.IntVar(&width, "width", width, "")
	}
	return verb{formats: []string{"markdown", "html", "svg"}, flags: declare, run: func(call *invocation) int {
		if problem := export.CheckWidth(width); !problem.IsZero() {
			return call.misused(problem)
		}
		result := share.export(call, width)
		fmt.Fprint(call.out, result.Text)
		for _, problem := range present.Misfits(call.format, result, 0) {
			fmt.Fprintln(call.err, "increlab:", call.say(problem))
		}
		return call.finish(result, result.Error, nil)
	}}
}

func (s *sharing) export(call *invocation, width int) scenario.Export {
	link, failure := s.withFlags(call)
	if failure == nil && s.view.probesOwn(link.View) {
		link.View.Panes = ownAnd(call, link)
	}
	// A bare export holds no link, and so nothing that its reader cannot see.
	var shared *scenario.Shared
	if failure == nil && !link.View.Bare {
		shared = new(call.passOn(link))
		link, failure = shared.Link, shared.Error
	}
	if failure != nil {
		return scenario.Export{Error: failure}
	}
	result := call.exportOf(link, core.ExportOptions{Format: call.format, Site: s.site, Width: width, Options: call.options()})
	if shared != nil && result.Text != "" {
		call.tellHolds(*shared)
	}
	return result
}

// exportOf is core.Export, with an engine if the link's view runs rows.
func (call *invocation) exportOf(link scenario.Link, options core.ExportOptions) scenario.Export {
	if present.NeedsEngine(link.View) {
		engine, err := duckdb.Open()
		if err != nil {
			return scenario.Export{Error: report.Error(err, options.Language)}
		}
		defer engine.Close()
		options.Engine, options.Probe = engine, func(s scenario.Scenario, wanted core.ProbeOptions) scenario.Probed {
			line := progress{terminal: call.terminal}
			defer line.show("")
			wanted.Progress = func(soFar scenario.Probed) { line.show(call.say(probeProgress(soFar))) }
			return core.Probe(s, engine, wanted)
		}
	}
	return core.Export(link, options)
}

// probesOwn reports whether the flags ask for a probe and name no panes. Like the verb probe, it is then of the model's own strategy:
// a search of every one takes several times as long.
func (v viewFlags) probesOwn(view scenario.View) bool {
	return present.PieceOf(view) == present.PieceProbe && len(view.Panes) == 0 && v["panes"] == "" && (v["show"] != "" || v["event"] != "")
}

// ownAnd lists the model's own pane, and then the one in view. It is nil if the model has none.
func ownAnd(call *invocation, link scenario.Link) []string {
	own := present.ChosenPane(core.Compare(link.Scenario, call.options()).Panes, "")
	if own == nil {
		return nil
	}
	return slices.Compact([]string{own.ID, cmp.Or(link.View.Pane, own.ID)})
}
