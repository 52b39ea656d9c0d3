package core

import (
	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// pieceOf is what a link's view shows.
func pieceOf(d *export.Document, link scenario.Link, options ExportOptions) (export.Piece, *scenario.Error) {
	probe := options.Probe
	if probe == nil && options.Engine != nil {
		probe = func(s scenario.Scenario, wanted ProbeOptions) scenario.Probed {
			return Probe(s, options.Engine, wanted)
		}
	}
	switch view := link.View; {
	case view.Diff != nil, view.Show == "diff":
		return d.Diff()
	case view.Show == "cost":
		return d.Cost()
	case view.Show == "choose":
		return d.Choose()
	case view.Show == "across" && view.Table:
		return d.Support(), nil
	case view.Show == "across":
		return d.Across()
	case view.Show == "probe" && probe != nil:
		return d.Probe(func(panes []string) scenario.Probed {
			return probe(link.Scenario, ProbeOptions{Options: options.Options, Panes: panes})
		})
	case view.Show == "probe", view.Rows && options.Engine == nil:
		return export.Piece{}, misusedExport(messages.New("piece.needs_engine"), options.Language).Error
	case view.Rows:
		return d.Rows(func(panes []string, trace bool) scenario.Trial {
			return Try(link.Scenario, options.Engine, RunOptions{Options: options.Options, Panes: panes, Trace: trace})
		})
	}
	return d.SQL()
}
