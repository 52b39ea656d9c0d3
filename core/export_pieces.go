package core

import (
	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/internal/report/tour"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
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
	piece := present.PieceOf(link.View)
	if piece == present.PieceProbe && probe == nil || piece == present.PieceRows && options.Engine == nil {
		return export.Piece{}, misusedExport(messages.New("piece.needs_engine"), options.Language).Error
	}
	switch piece {
	case present.PieceDiff:
		return d.Diff()
	case present.PieceCost:
		return d.Cost()
	case present.PieceChoose:
		return d.Choose(rankingOf(link, options))
	case present.PieceSupport:
		return d.Support(), nil
	case present.PieceAcross:
		return d.Across(tourOf(link, options))
	case present.PieceProbe:
		return d.Probe(func(panes []string) scenario.Probed {
			return probe(link.Scenario, ProbeOptions{Options: options.Options, Panes: panes})
		})
	case present.PieceRows:
		return d.Rows(func(panes []string, trace bool) scenario.Trial {
			return Try(link.Scenario, options.Engine, RunOptions{Options: options.Options, Panes: panes, Trace: trace})
		})
	}
	return d.SQL()
}

// rankingOf is nil unless the view has a ranking on rows, and the options can make it.
func rankingOf(link scenario.Link, options ExportOptions) *scenario.Chosen {
	switch wanted := (ChooseOptions{Options: options.Options}); {
	case !link.View.Tried:
	case options.Choose != nil:
		return new(options.Choose(link.Scenario, wanted))
	case options.Engine != nil:
		return new(Choose(link.Scenario, options.Engine, wanted))
	}
	return nil
}

// tourOf is likewise nil unless each warehouse is to have a verdict.
func tourOf(link scenario.Link, options ExportOptions) func() scenario.Trial {
	if !present.TriesWarehouses(link.View) || options.Engine == nil {
		return nil
	}
	return func() scenario.Trial {
		return tour.Try(link.Scenario, link.View.Strategy, options.Language, func(there scenario.Scenario) scenario.Simulation {
			return Run(there, options.Engine, RunOptions{Options: options.Options})
		})
	}
}
