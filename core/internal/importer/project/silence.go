package project

import (
	"github.com/increlab/increlab/core/internal/dbt/codes"
	"github.com/increlab/increlab/core/messages"
)

// readSilenced takes the findings that comments in the root's dbt_project.yml silence for every model.
func (f *folder) readSilenced() {
	text, _ := f.readText(projectFile) // A folder has read it before, and a manifest does without it.
	for _, code := range codes.IgnoredInYAML(text) {
		if codes.Title(code).IsZero() {
			f.note(messages.New("project.unknown_code", "file", projectFile, "code", code))
		} else {
			f.silenced = append(f.silenced, code)
		}
	}
}
