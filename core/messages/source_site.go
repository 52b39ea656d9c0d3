//go:build increlab_site

package messages

// Each of the site's modules names its source before it words anything, so that the page's links no catalogue.
var lookUp func(key string, language Language) string

// UseEmbedded words messages from the whole catalogue.
func UseEmbedded() { lookUp = embedded }

// Use words messages from a source, which gives the wording under exactly that tag, or nothing.
func Use(source func(key string, language Language) string) { lookUp = source }
