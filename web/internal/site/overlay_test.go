package site

import (
	"strings"
	"testing"
)

func TestATrickThatDoesNotApplyStopsTheBuild(t *testing.T) {
	t.Chdir("../../..")
	built, err := newTools(t.Context(), "tricks")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := built.compiler(t.Context(), module{inlined: []string{"unicode/moved"}}, "build"); err == nil || !strings.Contains(err.Error(), "moved") {
		t.Errorf("inlining a package that is not there gave %v", err)
	}
	if err := (patch{"slices/sort.go", "func Gone(", ""}).apply(built.goroot, map[string]string{}); err == nil {
		t.Error("a patch that found nothing to replace gave no error")
	}
	if err := (library{name: "pongo2", unused: []string{"gone_*.go"}}).leaveOut(map[string]string{}); err == nil {
		t.Error("leaving out a library's file that is not there gave no error")
	}
	if _, err := tighten([]byte(emptyModule)); err == nil {
		t.Error("a module with no data to join gave no error")
	}
}
