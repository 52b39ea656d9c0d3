package export

import (
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
)

// CheckWidth refuses a width at which a picture could not be read. A problem is a non-zero text.
func CheckWidth(width int) messages.Text {
	if width < figure.LeastWidth || width > figure.MostWidth {
		return messages.New("export.bad_width", "width", width, "least", figure.LeastWidth, "most", figure.MostWidth)
	}
	return messages.Text{}
}
