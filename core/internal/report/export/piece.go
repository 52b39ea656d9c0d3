package export

import (
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/scenario"
)

// Piece is what one view shows. The Document puts the model, the circumstances and the link back around it.
type Piece struct {
	Title  string
	Blocks []figure.Block
	// Timeless says that the piece does not go by the scenario's one run, so that its caption names none.
	Timeless bool
	// Error is the model's, if the blocks show it.
	Error *scenario.Error
}
