package manual

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"
)

// codeArgument is a string literal, or a name that may be a constant's.
const codeArgument = `("\w+"|[\w.]+)[,}\n]`

// Codes are plain strings, so each section of docs/codes.md is held to the places in core's source that make its kind of code.
var codeSections = map[string]struct {
	// within is a part of the paths of the files to search, or empty for all.
	within string
	sites  []string
	// computed are the codes that are put together or passed on, which the sites do not show.
	computed []string
}{
	"Errors": {sites: []string{`Error\{Code: `, `diag\.New\(`, `\.Refuse\(`, `\berrorAt\(`}},
	"Assumptions": {
		sites: []string{`Assumption\{\s*\{?Code: `, `(?m)^\s*\{Code: `, `\.(?:assume|Assume|assumeConfig)\(`, `= or\(given\.\w+, \w+, `},
		computed: strings.Fields(`missing_macro missing_var missing_env missing_answer missing_columns var_value env_value
			config_chosen config_not_applied predicates`),
	},
	"Runs without a verdict": {within: "rows/simulate/verdict.go", sites: []string{`code = `}},
	"Causes of wrong rows":   {within: "rows/simulate/causes.go", sites: []string{`(?m)^\t\t\{`}},
	"Events not tried":       {within: "rows/probe/", sites: []string{`reason(?::| =) `, `&obstacle\{`}, computed: []string{"limit_exceeded"}},
}

// coreSources is the text of each of core's Go files, without the tests.
func coreSources(t *testing.T) map[string]string {
	t.Helper()
	sources := map[string]string{}
	testkit.Check(t, filepath.WalkDir(repository+"/core", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			sources[filepath.ToSlash(path)] = string(testkit.Must(os.ReadFile(path))(t))
		}
		return err
	}))
	return sources
}

// listedCodes is the first column of the section's table.
func listedCodes(page, section string) (codes []string) {
	_, text, _ := strings.Cut(page, "\n## "+section+"\n")
	text, _, _ = strings.Cut(text, "\n## ")
	_, table, _ := strings.Cut(text, "|---|---|\n")
	for row := range strings.Lines(table) {
		cell, _, _ := strings.Cut(row, " | ")
		for _, code := range inlineCode.FindAllString(cell, -1) {
			codes = append(codes, strings.Trim(code, "`"))
		}
	}
	return codes
}

// stringConstants has the value of each constant by "package.Name".
func stringConstants(sources map[string]string) map[string]string {
	constants, declaration := map[string]string{}, regexp.MustCompile(`(?m)^(?:const |\t)(\w+) += "(\w+)"$`)
	for path, source := range sources {
		for _, found := range declaration.FindAllStringSubmatch(source, -1) {
			constants[packageOf(path)+"."+found[1]] = found[2]
		}
	}
	return constants
}

func packageOf(path string) string { return filepath.Base(filepath.Dir(path)) }

func TestTheDocsListEachCodeOnceAndNoOther(t *testing.T) {
	page, sources := prose(t, repository+"/docs/codes.md"), coreSources(t)
	constants := stringConstants(sources)
	for name, section := range codeSections {
		made := map[string]bool{}
		for _, code := range section.computed {
			made[code] = true
		}
		site := regexp.MustCompile("(?:" + strings.Join(section.sites, "|") + ")" + codeArgument)
		for path, source := range sources {
			if !strings.Contains(path, section.within) {
				continue
			}
			for _, found := range site.FindAllStringSubmatch(source, -1) {
				if code, isLiteral := strings.CutPrefix(found[1], `"`); isLiteral {
					made[strings.TrimSuffix(code, `"`)] = true
				} else if code := constants[found[1]] + constants[packageOf(path)+"."+found[1]]; code != "" {
					made[code] = true
				}
			}
		}
		for _, code := range listedCodes(page, name) {
			if !made[code] {
				t.Errorf("%s: %s is listed twice, or nothing makes it", name, code)
			}
			delete(made, code)
		}
		if len(made) > 0 {
			t.Errorf("%s: docs/codes.md lacks %v", name, slices.Sorted(maps.Keys(made)))
		}
	}
}

func TestTheDocsHaveEachReasonOfARanking(t *testing.T) {
	page := prose(t, repository+"/docs/codes.md")
	docs := page + prose(t, repository+"/docs/choosing.md")
	catalogue := prose(t, repository+"/core/messages/catalogue/choice.json")
	for _, found := range regexp.MustCompile(`"reason_(\w+)":`).FindAllStringSubmatch(catalogue, -1) {
		if !strings.Contains(docs, "`"+found[1]+"`") {
			t.Errorf("neither docs/codes.md nor docs/choosing.md has %s", found[1])
		}
	}
	for _, code := range listedCodes(page, "Reasons in a ranking") {
		if !strings.Contains(catalogue, `"reason_`+code+`":`) {
			t.Errorf("no ranking gives the reason %s", code)
		}
	}
}
