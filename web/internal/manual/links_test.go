package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"
)

const repository = "../../.."

var (
	fencedCode = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	linkTarget = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingOf  = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func prose(t *testing.T, path string) string {
	t.Helper()
	return fencedCode.ReplaceAllString(string(testkit.Must(os.ReadFile(path))(t)), "")
}

// anchors are the ids that GitHub gives to the page's headings.
func anchors(page string) (ids []string) {
	for _, heading := range headingOf.FindAllStringSubmatch(page, -1) {
		ids = append(ids, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return ids
}

func TestEveryRelativeLinkInTheDocsResolves(t *testing.T) {
	pages := slices.Concat(testkit.Must(filepath.Glob(repository+"/README*.md"))(t), testkit.Must(filepath.Glob(repository+"/docs/*.md"))(t))
	checked := 0
	for _, page := range pages {
		for _, link := range linkTarget.FindAllStringSubmatch(inlineCode.ReplaceAllString(prose(t, page), ""), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			checked++
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", filepath.Base(page), link[1])
			} else if anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
				t.Errorf("%s links to %s, which is no heading", filepath.Base(page), link[1])
			}
		}
	}
	if checked == 0 {
		t.Error("no link was found")
	}
}
