package samples

import (
	"slices"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/scenario"
)

// IsIdentifier reports whether text could be a column's name without quotes.
func IsIdentifier(text string) bool {
	return text != "" && !isValue(text) && !strings.ContainsFunc(text, endsWord)
}

func endsWord(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// looseName makes "Order ID" and order_id the same.
func looseName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(narrow(name)), func(r rune) bool { return r == '-' || isPadding(r) }), "_")
}

// IsRunColumn recognises _first_run and _last_run, which are not data.
func IsRunColumn(name string) bool {
	return looseName(name) == firstRunColumn || looseName(name) == lastRunColumn
}

// AsNamedIn renames a column such as "Payment ID" to payment_id, if texts have that word and never quote the header as it is.
func AsNamedIn(columns []scenario.Column, texts ...string) []scenario.Column {
	differs := func(c scenario.Column) bool { return looseName(c.Name) != strings.ToLower(c.Name) }
	if !slices.ContainsFunc(columns, differs) {
		return columns
	}
	// Quoted names and words are each gathered once, as a table may have thousands of columns.
	text, words, quoted := strings.ToLower(strings.Join(texts, "\n")), map[string]bool{}, map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, endsWord) {
		words[word] = true
	}
	for _, quote := range []string{"`", `"`, "'"} {
		for between := range strings.SplitSeq(text, quote) {
			quoted[between] = true
		}
	}
	named := slices.Clone(columns)
	for i, column := range named {
		if differs(column) && words[looseName(column.Name)] && !quoted[strings.ToLower(column.Name)] {
			named[i].Name = looseName(column.Name)
		}
	}
	return named
}

// ColumnAt is the index of the column with a name, in any case, or -1.
func ColumnAt(columns []scenario.Column, name string) int {
	return slices.IndexFunc(columns, func(c scenario.Column) bool { return strings.EqualFold(c.Name, name) })
}
