package core_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// ordersModel is like the one that the playground opens on.
var ordersModel = scenario.Scenario{
	Name: "orders",
	Model: `{{ config(materialized='incremental', incremental_strategy='merge', unique_key='order_id', partition_by={'field': 'order_date'}) }}
select
  order_id,
  customer_id,
  status,
  amount * 1.08 as amount,
  order_date
from {{ ref('stg_orders') }}
{% if is_incremental() %}
where order_date >= current_date - 3
{% endif %}`,
	Inputs: []scenario.Input{{Ref: "stg_orders", EventTime: "order_date"}},
}

var twoMerges = scenario.View{Panes: []string{"merge", "insert_overwrite"}, Statement: "merge", Bare: true}

func TestTwoMergesAreOnePoint(t *testing.T) {
	for _, language := range []string{"en", "ja"} {
		link := scenario.Link{Scenario: ordersModel, View: twoMerges}
		link.View.Lang = language
		for _, format := range exportFormats {
			text := exported(t, format, link)
			shown := readable(format, text)
			if format != "html" && strings.Count(shown, "mergeinto") != 2 || !strings.Contains(shown, "whennotmatchedbysource") {
				t.Errorf("%s lacks a MERGE: %s", format, shown)
			}
			for _, other := range []string{"declare", "droptable", "config(", "GiB", "example.com", "#v1="} {
				if strings.Contains(shown, other) || strings.Contains(text, other) {
					t.Errorf("%s has %s", format, other)
				}
			}
		}
		got := core.Export(link, core.ExportOptions{Format: "svg"})
		size := fmt.Sprintf(`width="680" height="%d" viewBox="0 0 680 %[1]d"`, got.Height)
		if got.Width != 680 || got.Height >= 900 || !strings.Contains(got.Text, size) || got.Characters != utf8.RuneCountInString(got.Text) {
			t.Errorf("the picture is %d × %d, of %d characters: %.200s", got.Width, got.Height, got.Characters, got.Text)
		}
	}
}

func TestAnActionThatNoPaneHasIsAnError(t *testing.T) {
	view := scenario.View{Panes: []string{"delete+insert"}, Statement: "merge"}
	got := core.Export(scenario.Link{Scenario: ordersModel, View: view}, core.ExportOptions{Format: "markdown"})
	if got.Text != "" || got.Error == nil || got.Error.Code != "usage" || !strings.Contains(got.Error.Message, "create_temp_table, delete, delete_insert, insert") {
		t.Errorf("got %+v, %v", got, got.Error)
	}
	view.Panes = append(view.Panes, "merge")
	if text := exported(t, "markdown", scenario.Link{Scenario: ordersModel, View: view}); !strings.Contains(text, "has no merge statement") {
		t.Errorf("a pane that was asked for is passed over:\n%s", text)
	}
}

func TestABarePieceKeepsPlaceholdersAndRefusals(t *testing.T) {
	s := ordersModel
	s.Model = strings.Replace(s.Model, "  status,", "  {{ acme.tidy('status') }} as status,", 1)
	view := scenario.View{Panes: []string{"insert_overwrite", "delete+insert"}, Statement: "merge", Bare: true}
	for _, format := range exportFormats {
		shown := readable(format, exported(t, format, scenario.Link{Scenario: s, View: view}))
		for _, want := range []string{"Placeholders", "acme.tidy", "dbt-bigqueryrefuses"} {
			if !strings.Contains(shown, want) {
				t.Errorf("%s lacks %s: %s", format, want, shown)
			}
		}
	}
}

func TestMarkdownListsTheSelectOnceAndNamesItsMacros(t *testing.T) {
	s := ordersModel
	s.Model = strings.Replace(s.Model, "amount * 1.08", "{{ taxed('amount') }}", 1)
	s.Macros = "{% macro taxed(c) %}{{ c }} * {{ rate() }}{% endmacro %}{% macro rate() %}1.08{% endmacro %}{% macro unused() %}{% endmacro %}"
	text := exported(t, "markdown", scenario.Link{Scenario: s})
	for part, want := range map[string]int{"amount * 1.08": 1, "holds: rate, taxed\n": 1, "unused": 0, ">= '2025-06-22 00": 1, ">= '2025-06-23 00": 1} {
		if got := strings.Count(text, part); got != want {
			t.Errorf("%q occurs %d times in\n%s", part, got, text)
		}
	}
	for _, pane := range core.Compare(s, core.Options{}).Panes {
		if pane.Own && !strings.Contains(text, pane.Steps[0].SQL) {
			t.Errorf("the model's own SQL is not whole in\n%s", text)
		}
	}
}

func TestPicturesHaveTheirWidthAndNoSmallText(t *testing.T) {
	s := ordersModel
	s.Model += "\n-- " + strings.Repeat("日本語の長いコメントです。", 9) + strings.Repeat("x", 300)
	for _, width := range []int{320, 680, 1400} {
		for _, view := range []scenario.View{{}, {Lang: "ja", Unfolded: []string{"merge"}}, twoMerges} {
			got := core.Export(scenario.Link{Scenario: s, View: view}, core.ExportOptions{Format: "svg", Width: width})
			if got.Width != width || got.Error != nil {
				t.Fatalf("%d px: got %d, %v", width, got.Width, got.Error)
			}
			checkLegible(t, got)
		}
	}
	for _, width := range []int{-1, 319, 4001} {
		got := core.Export(scenario.Link{Scenario: s}, core.ExportOptions{Format: "svg", Width: width})
		if got.Text != "" || got.Error == nil || !strings.Contains(got.Error.Message, "320 to 4000") {
			t.Errorf("%d px was taken", width)
		}
	}
}

// checkLegible wants every text of a picture to have a size of 12 px or more, and to start within it.
func checkLegible(t *testing.T, picture scenario.Export) {
	t.Helper()
	texts := 0
	for decoder := xml.NewDecoder(strings.NewReader(picture.Text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		testkit.Check(t, err)
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			var text struct {
				Size float64 `xml:"font-size,attr"`
				X    float64 `xml:"x,attr"`
				Y    float64 `xml:"y,attr"`
			}
			testkit.Check(t, decoder.DecodeElement(&text, &start))
			if texts++; text.Size < 12 || text.X < 0 || text.X >= float64(picture.Width) || text.Y >= float64(picture.Height) {
				t.Fatalf("a text is %+v in %d × %d", text, picture.Width, picture.Height)
			}
		}
	}
	if texts == 0 {
		t.Error("the picture has no text")
	}
}
