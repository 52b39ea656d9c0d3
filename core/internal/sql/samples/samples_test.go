package samples_test

import (
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250520, 100) }

// input declares columns as "name TYPE, name TYPE".
func input(declared, csv string) scenario.Input {
	in := scenario.Input{Ref: "orders", CSV: csv}
	for column := range strings.SplitSeq(declared, ", ") {
		if name, dataType, _ := strings.Cut(column, " "); name != "" {
			in.Columns = append(in.Columns, scenario.Column{Name: name, Type: dataType})
		}
	}
	return in
}

func mustRead(t rapid.TB, in scenario.Input) samples.Table {
	t.Helper()
	table, err := samples.Read(in)
	if err != nil {
		t.Fatalf("%q: %v", in.CSV, err)
	}
	return table
}

func TestFilesAsPeopleSaveThemReadAsTheCleanOne(t *testing.T) {
	const clean = "id,day,note\n1,2025-05-20,a b\n2,2025-05-21,\n"
	semicolons := strings.ReplaceAll(clean, ",", ";")
	for name, csv := range map[string]string{
		"BOM":                "\ufeff" + clean,
		"CRLF":               strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"no last newline":    strings.TrimSpace(clean),
		"tabs":               strings.ReplaceAll(clean, ",", "\t"),
		"semicolons":         semicolons,
		"separator hint":     "sep=;\n" + semicolons,
		"spaces":             strings.ReplaceAll(clean, ",", " , "),
		"empty rows":         "\n" + strings.ReplaceAll(clean, "\n", "\n,,\n\n"),
		"empty columns":      strings.ReplaceAll(clean, "\n", ",,\n"),
		"title":              "Orders in May\n" + clean,
		"padded title":       "Orders;;\n;;\n" + semicolons,
		"title with a comma": "Orders, May 2025\n\n" + clean,
		"quotes":             `"id","day","note"` + "\n" + `"1","2025-05-20","a b"` + "\n" + `"2","2025-05-21",""`,
		"slashes":            strings.ReplaceAll(clean, "-05-", "/5/"),
		"repeated header":    strings.Replace(clean, "\n2", "\nid,day,note\n2", 1),
		"code fence":         "```csv\n" + clean + "```\n",
		"Markdown":           "| id | day | note |\n|---|---|---|\n| 1 | 2025-05-20 | a b |\n| 2 | 2025-05-21 | |\n",
	} {
		for _, declared := range []string{"", "id INT64, day DATE, note STRING"} {
			if got := mustRead(t, input(declared, csv)); !reflect.DeepEqual(got, mustRead(t, input(declared, clean))) {
				t.Errorf("%s, declaring %q: got\n%s", name, declared, got.CSV())
			}
		}
	}
}

func TestDeclaredColumnsAreFoundInAnyCaseAndOrder(t *testing.T) {
	got := mustRead(t, input("order_id STRING, day DATE", "DAY,Extra,Order ID,_First_Run\n2025-05-20,x,007,2.0\n")).CSV()
	if want := "order_id,day,Extra,_first_run,_last_run\n007,2025-05-20,x,2,\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestValues(t *testing.T) {
	for _, test := range []struct{ declared, cells, want string }{
		{"", "1|-2|", "INT64 1|-2|NULL"},
		{"", "1|2.50|null", "FLOAT64 1|2.5|NULL"},
		{"", "007|12", "STRING 007|12"},
		{"", "1,234.5|1,000", "FLOAT64 1234.5|1000"},
		{"", "1.234,5|2,25", "FLOAT64 1234.5|2.25"},
		{"", "192.168.100.200|10.100.100.100", "STRING 192.168.100.200|10.100.100.100"},
		{"", "101,102|103", "STRING 101,102|103"},
		{"", "1,2|3,4", "STRING 1,2|3,4"},
		{"", "555 123 456", "STRING 555 123 456"},
		{"", "1.1|1.10", "STRING 1.1|1.10"},
		{"", "19.90|5.00", "FLOAT64 19.9|5"},
		{"", "12345678901234567890|1", "STRING 12345678901234567890|1"},
		{"", "9007199254740993|0.5", "STRING 9007199254740993|0.5"},
		{"", "0.12345678901234567890123", "STRING 0.12345678901234567890123"},
		{"", "0.10000000000000001|0.30000000000000004", "FLOAT64 0.1|0.30000000000000004"},
		{"", "2024.1.15|1.2.2024", "STRING 2024.1.15|1.2.2024"},
		{"", "20.05.2025|2025.05.21", "DATE 2025-05-20|2025-05-21"},
		{"", "1234-5-6", "STRING 1234-5-6"},
		{"", "0120-12-34", "STRING 0120-12-34"},
		{"", "0001-01-01|9999-12-31", "DATE 0001-01-01|9999-12-31"},
		{"", "1:2:3", "STRING 1:2:3"},
		{"", "\"5 inch|6\"x", "STRING \"5 inch|6\"x"},
		{"", "１２|3", "INT64 12|3"},
		{"", "TRUE|false", "BOOL true|false"},
		{"", "1.5|NaN|-Infinity", "FLOAT64 1.5|NaN|-inf"},
		{"", "NA|EU", "STRING NA|EU"},
		{"", "null|x", "STRING null|x"},
		{"", "2025/5/20|2025年5月3日|3 May 2025", "DATE 2025-05-20|2025-05-03|2025-05-03"},
		{"", "20/05/2025|01/02/2025", "DATE 2025-05-20|2025-02-01"},
		{"", "5/20/2025|01/02/2025", "DATE 2025-05-20|2025-01-02"},
		{"", "2025-05-20|2025/5/20 9:05", "TIMESTAMP 2025-05-20 00:00:00|2025-05-20 09:05:00"},
		{"", "2025-05-20T06:00:00+09:00|2025-05-20 1:00 PM UTC", "TIMESTAMP 2025-05-19 21:00:00|2025-05-20 13:00:00"},
		{"integer", "1,000|2.0", "INT64 1000|2"},
		{"decimal(10,2)", "1.50|0.1234567895", "NUMERIC 1.5|0.12345679"},
		{"DATE", "20250520|2025-05-20 00:00:00", "DATE 2025-05-20|2025-05-20"},
		{"BOOL", "yes|0", "BOOL true|false"},
	} {
		table := mustRead(t, input("k INT64, v "+test.declared, "k\tv\n1\t"+strings.ReplaceAll(test.cells, "|", "\n1\t")))
		var cells []string
		for _, row := range table.Rows {
			if cells = append(cells, "NULL"); row.Cells[1] != nil {
				cells[len(cells)-1] = *row.Cells[1]
			}
		}
		if got := table.Columns[1].Type + " " + strings.Join(cells, "|"); got != test.want {
			t.Errorf("%q as %q: got %s, want %s", test.cells, test.declared, got, test.want)
		}
	}
}

func TestADoubtfulColumnIsNamed(t *testing.T) {
	for csv, want := range map[string]string{
		"id,v\n1,\"1,2\"":          "Column v is read as text, because “1,2” may be a number, a list or a code",
		"v\n1.1\n1.10":             "“1.1” and “1.10” would be the same number",
		"App Version\n1.10\n1.20":  "“1.10” may be a code or a version",
		"顧客ID\n1\n1.0":             "would be the same number",
		"v\n1.9\n1.10":             "“1.10” is read as the number 1.1",
		"v\n10.0\n10":              "“10.0” is read as the number 10",
		"v\n$5\n7 kg":              "“$5” is not a plain number or time",
		"v\nEUR\n5\n6.5":           "“EUR” is not a plain number or time",
		"order_date\n45797":        "a spreadsheet's number for a date",
		"id,v\n1,\"1,001\"":        "declare it as INT64",
		"v\n007\n12\n13":           "",
		"id;v\n1;2,5":              "“2,5” is read as the number 2.5",
		"id;v\n1;192.168.100.200":  "read as text",
		"id,paid\n1.0,19.90\n2.0,": "",
		"id,v\n1,\"1,234.5\"":      "",
	} {
		got := ""
		for _, note := range mustRead(t, input("", csv)).Notes {
			got += note.Message.In(messages.English)
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", csv, got, want)
		}
	}
}

func TestKeysThatPandasSavedAreWholeNumbers(t *testing.T) {
	if table := mustRead(t, input("", "id,v\n1.0,1.0\nnull,2.0")); table.Columns[0].Type != string(typed.Int64) || table.Columns[1].Type != string(typed.Float64) {
		t.Errorf("got %v", table.Columns)
	}
}

func TestUndeclaredCellsThatDifferStayApartOrAreNoted(t *testing.T) {
	cell := rapid.StringMatching(`[0-9]{1,3}([.,][0-9]{1,3}){0,3}|[0-9]{15,20}`)
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOfNDistinct(cell, 1, 3, rapid.ID).Draw(t, "cells")
		table, err := samples.Read(input("", "k\tv\n1\t"+strings.Join(cells, "\n1\t")))
		if err != nil {
			return
		}
		seen := map[string]bool{}
		for i, row := range table.Rows {
			if table.Columns[1].Type == string(typed.String) && *row.Cells[1] != cells[i] || seen[*row.Cells[1]] && table.Notes == nil {
				t.Fatalf("%q became %s", cells, table.CSV())
			}
			seen[*row.Cells[1]] = true
		}
	})
}

func TestAHeaderTakesTheNameThatTheModelUses(t *testing.T) {
	columns := mustRead(t, input("", "Payment ID,Paid-At,Card Type,Other Note\n1,2,3,4")).Columns
	var got []string
	for _, column := range samples.AsNamedIn(columns, "select Payment_Id, `card type` as card_type from a", "event_time: paid_at") {
		got = append(got, column.Name)
	}
	if want := "payment_id|paid_at|Card Type|Other Note"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestRefusalsNameTheLineAndTheCause(t *testing.T) {
	for _, test := range []struct{ declared, csv, want string }{
		{"", "Title\n\nid,day\n1,01/02/2024", "line 4: “01/02/2024” in column day can be read two ways. Write 2024-01-02 or 2024-02-01"},
		{"", "id;n\n1;1.234", "line 2: “1.234” in column n can be read two ways. Write 1234 or 1.2340"},
		{"", "id,n\n1,5\n2,6\nTotal,11", "line 4: “Total” in column id is not of type INT64"},
		{"", "id,n\n1,#DIV/0!\n2,6.5", "line 2: “#DIV/0!” in column n is not of type FLOAT64"},
		{"", "id,day\n1,2025-05-20\n2,n/a", "leave it empty for NULL"},
		{"", "id,day\n1,5/6/24", "which part is the year"},
		{"", "id,day\n1,2025-02-30", "not a day of the calendar"},
		{"", "id,at\n1,2025-05-20 09:00 CST", "ambiguous time zone CST"},
		{"at DATETIME", "at\n2025-05-20 09:00+09", "a DATETIME cannot hold"},
		{"id INT64", "id\n1.23E+15", "may have rounded it"},
		{"id INT64", "id,note\n1,\"a\nb\"\nx,c", "line 4: “x” in column id is not of type INT64"},
		{"r RECORD", "r\n{}", "unknown type RECORD"},
		{"id INTGER", "id\n1", "unknown type INTGER"},
		{"order_id INT64", "order_no,x\n1,2", "lacks the declared column order_id"},
		{"", "id,note\n1,a\n2,b,c", "line 3: The header has 2 columns"},
		{"", "id,note\n1,\"a", "line 2: The quotes"},
		{"", "id,ID\n1,2", "two columns named ID"},
		{"", "1,2025-05-20\n2,2025-05-21", "looks like data"},
		{"", "id,_first_run\n1,0", "not the number of a run"},
		{"", "id,_first_run,_last_run\n1,3,2", "no run sees the row"},
		{"", "id\n" + strings.Repeat("1\n", samples.MaxRows+1), "which is the limit"},
	} {
		_, err := samples.Read(input(test.declared, test.csv))
		if failure, ok := errors.AsType[*diag.Error](err); !ok || !strings.Contains(failure.Message.In(messages.English), test.want) {
			t.Errorf("%.60q: got %v, want %s", test.csv, err, test.want)
		}
	}
}

func TestRunsSeeTheirRows(t *testing.T) {
	table := mustRead(t, input("", "id,_first_run,_last_run\n1,,1\n2,2,\n3,3,3\n"))
	timeline := samples.ImpliedTimeline(time.Date(2025, 5, 1, 3, 0, 0, 0, time.UTC), []samples.Table{table})
	var got []string
	for i, run := range timeline {
		got = append(got, run.Now)
		for _, row := range table.At(i + 1) {
			got = append(got, *row[0])
		}
	}
	if want := "2025-04-29T03:00:00Z 1 2025-04-30T03:00:00Z 2 2025-05-01T03:00:00Z 2 3"; strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}
}

func TestAGridKeepsWhatWasTypedAndPointsAtTheFault(t *testing.T) {
	grid := samples.ReadGrid(input("id INT64, day DATE", "id,day\n1,2025/5/20\n2,soon\n"))
	if want := [][]string{{"1", "2025/5/20", "", ""}, {"2", "soon", "", ""}}; grid.Row != 2 || grid.Column != 2 || !reflect.DeepEqual(grid.Rows, want) {
		t.Errorf("got %+v", grid)
	}
}

func TestAGridSaysWhatATypeMakesOfAnAddress(t *testing.T) {
	grid := samples.ReadGrid(input("id INT64, v INT64", "id,v\n1,5\n2,192.168.100.200\n"))
	if len(grid.Notes) != 1 || !strings.Contains(grid.Notes[0].Message.In(messages.English), "“192.168.100.200” is read as the number 192168100200") {
		t.Errorf("got %+v", grid.Notes)
	}
}

func drawTable(t *rapid.T) (table samples.Table) {
	timeOf := func(dataType typed.Kind) *rapid.Generator[string] {
		return rapid.Map(rapid.Int64Range(0, 4e15), func(n int64) string { return samples.SpellTime(time.UnixMicro(n).UTC(), dataType) })
	}
	values := map[typed.Kind]*rapid.Generator[string]{
		typed.String:    rapid.StringOfN(rapid.RuneFrom([]rune("a1 ,;|\t\n\"-.#あ\u3000")), 1, 6, -1),
		typed.Int64:     rapid.Map(rapid.Int64(), func(n int64) string { return strconv.FormatInt(n, 10) }),
		typed.Float64:   rapid.Map(rapid.IntRange(-1e6, 1e6), func(n int) string { return strconv.FormatFloat(float64(n)/1000, 'f', -1, 64) }),
		typed.Date:      timeOf(typed.Date),
		typed.Timestamp: timeOf(typed.Timestamp),
	}
	types := rapid.SampledFrom([]typed.Kind{typed.String, typed.Int64, typed.Float64, typed.Date, typed.Timestamp})
	for c, dataType := range rapid.SliceOfN(types, 1, 4).Draw(t, "types") {
		table.Columns = append(table.Columns, scenario.Column{Name: "c" + strconv.Itoa(c), Type: string(dataType)})
	}
	for range rapid.IntRange(1, 5).Draw(t, "rows") {
		row := samples.Row{FirstRun: rapid.IntRange(1, 3).Draw(t, "first"), LastRun: rapid.SampledFrom([]int{0, 3}).Draw(t, "last")}
		for _, column := range table.Columns {
			row.Cells = append(row.Cells, rapid.Ptr(values[typed.Kind(column.Type)], true).Draw(t, "cell"))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func TestAWrittenTableReadsBackHoweverItIsSaved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := drawTable(t)
		above := rapid.SampledFrom([]string{"", "\ufeff", "\n\n", "Exported orders\n"}).Draw(t, "above")
		csv := strings.ReplaceAll(above+table.CSV(), "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline"))
		if got := mustRead(t, scenario.Input{Ref: "orders", Columns: table.Columns, CSV: csv}); !reflect.DeepEqual(got, table) {
			t.Fatalf("%q was read as %q", csv, got.CSV())
		}
	})
}

func TestAnyTextGivesAGridOrAMessage(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"id", "_first_run", "1", "1,5", "2025/5/20", ",", ";", "\t", "|", "\"", "\n", "\r", " ", "#", "---", "sep=", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		grid := samples.ReadGrid(input("", strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")))
		if grid.Rows == nil && grid.Err == nil {
			t.Fatal("neither rows nor a message")
		}
		for _, row := range grid.Rows {
			if len(row) != len(grid.Columns)+2 {
				t.Fatalf("row %q under %v", row, grid.Columns)
			}
		}
	})
}
