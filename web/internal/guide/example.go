package guide

import (
	"bytes"
	"encoding/csv"
	"errors"

	"github.com/increlab/increlab/core/scenario"
)

const rowsFile = "example/orders.csv"

// example is one of the models in example/, over the rows that they all share.
func example(model string) (scenario.Scenario, error) {
	text, err := files.ReadFile("example/" + model + ".sql")
	rows, rowsErr := files.ReadFile(rowsFile)
	return scenario.Scenario{
		Name: "orders", Model: string(text),
		Inputs: []scenario.Input{{Ref: "stg_orders", EventTime: "ordered_on", CSV: string(rows)}},
	}, errors.Join(err, rowsErr)
}

// sourceAtLastRun is the input's header, and its rows that never end. The file's last columns are _first_run and _last_run.
func sourceAtLastRun() (table [][]string, err error) {
	text, err := files.ReadFile(rowsFile)
	if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	for i, record := range records {
		if i == 0 || record[len(record)-1] == "" {
			table = append(table, record[:len(record)-2])
		}
	}
	return table, err
}
