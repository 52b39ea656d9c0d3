package guide

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// checkShown fails unless each claim is the whole of something that the piece shows.
func checkShown(piece *html.Node, claims []string) error {
	var shown []string
	for _, node := range all(piece, "p, b, td, .code > div") {
		shown = append(shown, textOf(node))
	}
	for _, table := range all(piece, "table") {
		var rows []string
		for _, row := range all(table, "tr:has(td)") {
			rows = append(rows, textOf(row))
		}
		shown = append(append(shown, rows...), strings.Join(rows, "\n"))
	}
	for _, claim := range claims {
		if !slices.Contains(shown, claim) {
			return fmt.Errorf("the text relies on\n%s\nbut it shows\n%s", claim, strings.Join(slices.Compact(shown), "\n"))
		}
	}
	return nil
}

// textOf is an element's text, with single spaces, and a space between a table's cells.
func textOf(element *html.Node) string {
	var text strings.Builder
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		} else if node.Data == "td" || node.Data == "small" {
			text.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}
