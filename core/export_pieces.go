package core

import (
	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/scenario"
)

// pieceOf is what a link's view shows.
func pieceOf(d *export.Document, _ scenario.Link, _ ExportOptions) (export.Piece, *scenario.Error) {
	return d.SQL()
}
