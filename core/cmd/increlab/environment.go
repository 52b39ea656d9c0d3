package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/increlab/increlab/core/internal/importer/dotenv"
	"github.com/increlab/increlab/core/messages"
)

// environment is the process's, over that of the nearest .env in or above a project's folder.
func (call *invocation) environment(root string) map[string]string {
	env := map[string]string{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	dir, found := enclosingFolder(root, func(dir string) bool {
		// A folder of that name is a Python environment.
		return exists(filepath.Join(dir, ".env")) && !isFolder(filepath.Join(dir, ".env"))
	})
	if !found {
		return env
	}
	file := filepath.Join(dir, ".env")
	text, failure := call.readText(file)
	if failure != nil {
		call.showNote(call.say(messages.New("command.dotenv_skipped", "file", file, "problem", failure.Message)))
	}
	for _, line := range dotenv.Add(env, text) {
		call.showNote(call.say(messages.New("command.dotenv_line", "file", file, "line", line)))
	}
	return env
}
