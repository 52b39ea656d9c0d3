package export

import "github.com/increlab/increlab/core/internal/report/export/figure"

// Piece is what one view shows. The Document puts the model, the circumstances and the link back around it.
type Piece struct {
	Title  string
	Blocks []figure.Block
}
