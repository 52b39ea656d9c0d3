package share

import (
	"strings"

	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const (
	pngPrefix = "data:image/png;base64,"
	// Past these, Firefox throws on drawing, which would end the Go program.
	maxSide, maxPixels = 32767, 100_000_000
)

// rasterise draws an SVG's data: URL as a PNG's. It gives "" if the picture is too large for the browser's canvas.
func rasterise(window app.Value, svg string, scale float64, done func(png string)) {
	image := window.Get("document").Call("createElement", "img")
	image.Set("src", svg)
	settle(window, image.Call("decode"), func(decoded bool) {
		canvas := window.Get("document").Call("createElement", "canvas")
		width, height := int(scale*image.Get("naturalWidth").Float()), int(scale*image.Get("naturalHeight").Float())
		canvas.Set("width", width)
		canvas.Set("height", height)
		context := canvas.Call("getContext", "2d")
		if !decoded || width*height > maxPixels || max(width, height) > maxSide || !context.Truthy() {
			done("")
			return
		}
		context.Call("drawImage", image, 0, 0, width, height)
		if png := canvas.Call("toDataURL", "image/png").String(); strings.HasPrefix(png, pngPrefix) {
			done(png)
			return
		}
		done("")
	})
}

// settle says whether a promise was kept.
func settle(window, promise app.Value, done func(kept bool)) {
	window.Get("Promise").Call("allSettled", arrayOf(window, promise)).Call("then", kit.Once(func(args []app.Value) {
		done(args[0].Index(0).Get("status").String() == "fulfilled")
	}).Func())
}

// arrayOf stands in for []any{item}, on which go-app panics.
func arrayOf(window, item app.Value) app.Value { return window.Get("Array").Call("of", item) }
