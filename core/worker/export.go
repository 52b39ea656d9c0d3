package worker

import (
	"cmp"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// Export makes the pieces that need no engine, and ExportRows any piece. ExportRequest.Verb picks between them.
var (
	Export     = Verb[ExportRequest, scenario.Export]{route{"export", Tools, false}}
	ExportRows = Verb[ExportRequest, scenario.Export]{route{"export_rows", Rows, false}}
)

// ExportRequest asks for a file, as core.ExportOptions describe it.
type ExportRequest struct {
	scenario.Link
	Format, Site string
	Width        int
	// Found spares a search. The page gives it only if the link holds all that was searched: no rows left out, no secret masked.
	Found *Found
	// Chosen likewise spares a ranking. It is in the export's language.
	Chosen *scenario.Chosen
}

// Found is what a search of every strategy has found for a link's scenario, and the language that it is in.
type Found struct {
	Searched
	Language messages.Language
}

// Probed is the search that the request brings, if that is whole and in the export's language.
func (r ExportRequest) Probed(language messages.Language) *scenario.Probed {
	if r.Found == nil || !r.Found.Done || r.Found.Language != cmp.Or(messages.Language(r.View.Lang), language) {
		return nil
	}
	return &r.Found.Probed
}

// Verb is the one to ask in that language, so that the engine is loaded only for a piece that needs it.
func (r ExportRequest) Verb(language messages.Language) Verb[ExportRequest, scenario.Export] {
	piece := present.PieceOf(r.View)
	brought := piece == present.PieceProbe && r.Probed(language) != nil || piece == present.PieceChoose && r.Chosen != nil
	if present.NeedsEngine(r.View) && !brought {
		return ExportRows
	}
	return Export
}
