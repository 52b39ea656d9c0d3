//go:build !increlab_site

package messages

func lookUp(key string, language Language) string { return embedded(key, language) }
