package core

import (
	"math"

	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/scenario"
)

// embedAddress opens a link in embed.html, with a still of its piece. The embed does without a still that cannot be made,
// and says for itself what is wrong.
func embedAddress(link scenario.Link, comparison scenario.Comparison, site export.Site, options ExportOptions) scenario.Export {
	// Beside the model, an embed shows three panes at most.
	alone, cards := link, 3
	if alone.View.Bare = true; link.View.Bare {
		cards = math.MaxInt
	} else if link.View.Maximised != "" && link.View.Show == "" {
		alone.View.Panes = []string{link.View.Maximised}
	}
	var still []byte
	document := export.New(alone, comparison, site, options.Language, options.Format)
	if piece, failure := pieceOf(document, alone, options); failure == nil {
		still = document.Figure(piece).Still(cards)
	}
	address := site.Embed() + "#" + link.FragmentWithStill(still)
	return scenario.Export{Text: address, Characters: len(address)}
}
