package site

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/web/internal/manual"
)

func TestTheFindingsPageHasEveryEntryInBothLanguages(t *testing.T) {
	texts, err := manual.Read()
	if err != nil {
		t.Fatal(err)
	}
	page, err := renderFindings(newShell(&opening{}))
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range texts.Groups {
		for _, entry := range group.Entries {
			for _, anchor := range []string{entry.Code, entry.Code + "-ja"} {
				if strings.Count(string(page), `<article id="`+anchor+`">`) != 1 {
					t.Errorf("the page needs one entry for %s", anchor)
				}
			}
		}
	}
	for _, markup := range []string{"`", "]("} {
		if strings.Contains(string(page), markup) {
			t.Errorf("the page shows Markdown's %s", markup)
		}
	}
}
