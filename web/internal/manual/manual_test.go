package manual

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/findings.md")

func read(t *testing.T) Manual {
	t.Helper()
	manual, err := Read()
	if err != nil {
		t.Fatal(err)
	}
	return manual
}

func entries(t *testing.T) (all []Entry) {
	t.Helper()
	for _, group := range read(t).Groups {
		all = append(all, group.Entries...)
	}
	return all
}

func TestTheDocIsUpToDate(t *testing.T) {
	const (
		path   = "../../../docs/findings.md"
		marker = "<!-- The rest is generated from web/internal/manual/findings: go test ./web/internal/manual -update -->\n"
	)
	doc, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	head, _, marked := strings.Cut(string(doc), marker)
	if !marked {
		t.Fatalf("docs/findings.md lacks the line %s", marker)
	}
	want := head + marker + markdown(read(t))
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(doc) != want {
		t.Error("docs/findings.md is stale: go test ./web/internal/manual -update")
	}
}

func markdown(manual Manual) string {
	const en = messages.English
	var out strings.Builder
	for _, group := range manual.Groups {
		fmt.Fprintf(&out, "\n## %s\n", group.Title[en])
		for _, e := range group.Entries {
			fmt.Fprintf(&out, "\n### %s\n\n%s\n%s\n", e.Code, e.Effect[en], e.Remedy[en])
			if limits := e.Limits[en]; limits != "" {
				fmt.Fprintln(&out, limits)
			}
		}
	}
	return out.String()
}

func TestEveryEntryIsWholeInBothLanguages(t *testing.T) {
	for _, e := range entries(t) {
		for _, language := range []messages.Language{messages.English, messages.Japanese} {
			if strings.Contains(e.Title(language), "findingtitle.") {
				t.Errorf("the catalogue has no findingtitle.%s", e.Code)
			}
			for _, text := range []Wording{e.Effect, e.Remedy, e.Limits} {
				if text != nil && text[language] == "" || strings.Count(text[language], "`")%2 != 0 {
					t.Errorf("%s in %s: a text is missing, or a backtick has no partner: %q", e.Code, language, text[language])
				}
			}
		}
		if e.Effect == nil || e.Remedy == nil {
			t.Errorf("%s needs an effect and a remedy", e.Code)
		}
	}
}

// The rules are internal to core, and so are read as text.
func TestTheRulesAndTheEntriesHaveTheSameCodes(t *testing.T) {
	paths, _ := filepath.Glob("../../../core/internal/advice/findings/*.go") // The pattern is sound.
	var rules strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(path, "_test.go") {
			rules.Write(text)
		}
	}
	written := map[string]bool{}
	for _, e := range entries(t) {
		if written[e.Code] = true; !strings.Contains(rules.String(), `"`+e.Code+`"`) {
			t.Errorf("no rule gives %s", e.Code)
		}
	}
	for _, made := range regexp.MustCompile(`\b(?:warning|note)\((?:"(\w+)"|(\w+),)`).FindAllStringSubmatch(rules.String(), -1) {
		code := made[1]
		if constant := regexp.MustCompile(`\b` + made[2] + `\s+= "(\w+)"`).FindStringSubmatch(rules.String()); code == "" && constant != nil {
			code = constant[1]
		}
		if code != "" && !written[code] {
			t.Errorf("a rule gives %[1]s, and there is no findings/%[1]s.yaml", code)
		}
	}
}
