package present

import (
	"math"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// What the hosts of exports take at most.
const (
	gitHubCharacters = 65_536
	zennBytes        = 3_000_000
	iOSPixels        = 16_000_000
	firefoxSide      = 32_767
)

// Misfits says which hosts will not take an export, and what to drop. format is "markdown", "html", "svg" or "png".
// pngBytes is the size of the raster, or 0 if none has been made.
func Misfits(format string, export scenario.Export, pngBytes int) (problems []messages.Text) {
	if format == "markdown" && export.Characters > gitHubCharacters {
		problems = append(problems, messages.New("hosts.github", "count", export.Characters))
	}
	if export.Width*export.Height > iOSPixels {
		problems = append(problems, messages.New("hosts.ios", "width", export.Width, "height", export.Height))
	}
	if format == "png" && pngBytes > zennBytes {
		problems = append(problems, messages.New("hosts.zenn", "size", math.Ceil(float64(pngBytes)/1e5)/10))
	}
	return problems
}

// PictureScale is the largest scale, up to 2, at which a picture's raster fits every browser's canvas.
func PictureScale(export scenario.Export) float64 {
	// A canvas rounds each side up.
	return min(2, math.Sqrt(iOSPixels/float64((export.Width+1)*(export.Height+1)))*0.999, firefoxSide/float64(export.Height+1))
}
