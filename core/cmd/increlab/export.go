package main

import (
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
	// A bare export holds no link, and so nothing that its reader cannot see.
	if failure == nil && !link.View.Bare {
		link, failure = call.passOn(link)
	}
	if failure != nil {
		return scenario.Export{Error: failure}
	}
	return exportOf(link, core.ExportOptions{Format: call.format, Site: s.site, Width: width, Options: call.options()})
}

// exportOf is core.Export, with an engine if the link's view runs rows.
func exportOf(link scenario.Link, options core.ExportOptions) scenario.Export {
	if slices.Contains([]string{"rows", "probe"}, pieceOf(link.View)) {
		engine, err := duckdb.Open()
		if err != nil {
			return scenario.Export{Error: report.Error(err, options.Language)}
		}
		defer engine.Close()
		options.Engine = engine
	}
	return core.Export(link, options)
}
