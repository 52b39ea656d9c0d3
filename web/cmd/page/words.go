//go:build js && wasm && increlab_site

package main

import (
	"syscall/js"

	"github.com/increlab/increlab/core/messages"
)

func init() { messages.Use(words{}.lookUp) }

// words are the wordings that have been read from those that web/glue/words.ts has downloaded.
type words map[wordsKey]string

type wordsKey struct {
	key      string
	language messages.Language
}

func (w words) lookUp(key string, language messages.Language) string {
	if text, read := w[wordsKey{key, language}]; read {
		return text
	}
	table := js.Global().Get("increlabWords").Get(string(language))
	if table.IsUndefined() {
		// Code tells messages apart by Text.String, so that needs a wording even where English has not arrived.
		if language == messages.English {
			return w.lookUp(key, messages.Japanese)
		}
		return ""
	}
	text := ""
	if found := table.Get(key); found.Truthy() {
		text = found.String()
	}
	w[wordsKey{key, language}] = text
	return text
}
