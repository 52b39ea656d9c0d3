//go:build cgo

package duckdb

import (
	"errors"
	"strconv"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"
)

// rowsOf gives a result's cells as text.
func rowsOf(result *mapping.Result) (rows [][]*string, err error) {
	width := mapping.ColumnCount(result)
	for chunk := mapping.FetchChunk(*result); chunk.Ptr != nil; chunk = mapping.FetchChunk(*result) {
		first := len(rows)
		for range mapping.DataChunkGetSize(chunk) {
			rows = append(rows, make([]*string, width))
		}
		for column := mapping.IdxT(0); err == nil && column < width; column++ {
			err = readColumn(rows[first:], column, mapping.DataChunkGetVector(chunk, column), mapping.ColumnType(result, column))
		}
		if mapping.DestroyDataChunk(&chunk); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// readColumn takes text, and the BIGINT in which a statement counts the rows that it wrote.
func readColumn(rows [][]*string, column mapping.IdxT, vector mapping.Vector, of mapping.Type) error {
	data, validity := mapping.VectorGetData(vector), mapping.VectorGetValidity(vector)
	for r, row := range rows {
		switch {
		case validity != nil && !mapping.ValidityMaskValueIsValid(validity, mapping.IdxT(r)):
		case of == mapping.TypeVarchar:
			row[column] = new(mapping.StringTData(&unsafe.Slice((*mapping.StringT)(data), len(rows))[r]))
		case of == mapping.TypeBigInt:
			row[column] = new(strconv.FormatInt(unsafe.Slice((*int64)(data), len(rows))[r], 10))
		default:
			return errors.New("a column that is read must be a VARCHAR")
		}
	}
	return nil
}
