package kit

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// Bytes copies to a Uint8Array.
func Bytes(content []byte) app.Value {
	array := app.Window().Get("Uint8Array").New(len(content))
	app.CopyBytesToJS(array, content)
	return array
}

// Blob copies to a Blob.
func Blob(mediaType string, content []byte) app.Value {
	return app.Window().Get("Blob").New(app.Window().Get("Array").Call("of", Bytes(content)), map[string]any{"type": mediaType})
}

// SetIfDifferent spares the browser the work of an assignment that changes nothing.
func SetIfDifferent(object app.Value, property, value string) {
	if object.Get(property).String() != value {
		object.Set(property, value)
	}
}

// Attempt reports whether calls to the browser went through without an exception.
func Attempt(calls func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	calls()
	return true
}

// ScrollAcrossTo scrolls only an element's own row, where scrollIntoView would scroll the host's page too.
func ScrollAcrossTo(element app.Value) {
	if !element.Truthy() {
		return
	}
	row := element.Get("parentElement")
	// The least scrolling that shows it, with the row's padding on either side.
	const padding = 8
	start := element.Get("offsetLeft").Int() - padding
	end := start + element.Get("offsetWidth").Int() + 2*padding
	row.Set("scrollLeft", min(start, max(row.Get("scrollLeft").Int(), end-row.Get("clientWidth").Int())))
}

// Measure is a side of an element's box in the viewport, such as "top", or its "width" or "height".
func Measure(element app.Value, side string) float64 {
	return element.Call("getBoundingClientRect").Get(side).Float()
}
