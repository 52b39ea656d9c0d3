//go:build js && wasm && increlab_site

package main

import "github.com/increlab/increlab/core/messages"

// An export may be in any language, so this module has them all.
func init() { messages.UseEmbedded() }
