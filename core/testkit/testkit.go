// Package testkit is the set-up that the tests of every package share.
package testkit

import (
	"encoding/json"
	"errors"
	"flag"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// T is a test, a benchmark or one run of a property.
type T interface {
	Helper()
	Fatal(...any)
}

// Check stops the test at an error. E lets it be a pointer, such as a *scenario.Error.
func Check[E comparable](t T, err E) {
	t.Helper()
	if err != *new(E) {
		t.Fatal(err)
	}
}

// Must gives a call's result, or stops the test at its error: Must(os.ReadFile(name))(t).
func Must[V any, E comparable](value V, err E) func(T) V {
	return func(t T) V {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Open opens something, such as an engine, for as long as the test lasts.
func Open[C io.Closer](t testing.TB, open func() (C, error)) C {
	t.Helper()
	opened := Must(open())(t)
	t.Cleanup(func() { Check(t, opened.Close()) })
	return opened
}

// JSON spells a value, and panics at one that has no JSON.
func JSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// SameInAnyOrder reports whether two lists, such as of rows, have the same values as often.
func SameInAnyOrder[V any](a, b []V) bool {
	sorted := func(values []V) (lines []string) {
		for _, value := range values {
			lines = append(lines, JSON(value))
		}
		slices.Sort(lines)
		return lines
	}
	return slices.Equal(sorted(a), sorted(b))
}

// WithoutSpace lets texts be compared whatever their layout.
func WithoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// Seed makes a package's properties repeatable, when its init calls it. -rapid.seed=0 and -rapid.checks explore further.
func Seed(seed, checks int) {
	err := errors.Join(flag.Set("rapid.seed", strconv.Itoa(seed)), flag.Set("rapid.checks", strconv.Itoa(checks)), flag.Set("rapid.nofailfile", "true"))
	if err != nil {
		panic(err)
	}
}
