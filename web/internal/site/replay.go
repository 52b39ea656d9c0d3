package site

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"slices"

	"github.com/increlab/increlab/core/messages"
)

// pastQuery is a query, and what DuckDB answered after those before it.
type pastQuery struct {
	SQL string `json:"sql"`
	reply
}

// replay is a core.Engine that costs nothing for as long as it is asked what an earlier search asked, in the same order.
// A search in another language does that, and so does one after most changes to the code.
type replay struct {
	// ask is an engine's.
	ask  func(sql *string) reply
	past []pastQuery
	// count is how many queries have come, and live says that the database has run them all.
	count int
	live  bool
}

// Query implements core.Engine.
func (r *replay) Query(sql string) ([][]*string, error) {
	if !r.live && (r.count == len(r.past) || r.past[r.count].SQL != sql) {
		r.past, r.live = r.asked(), true
		r.ask(nil)
		for _, query := range r.past {
			r.ask(&query.SQL)
		}
	}
	if r.live {
		r.past = append(r.past, pastQuery{sql, r.ask(&sql)})
	}
	answer := r.past[r.count]
	if r.count++; answer.Error != "" {
		return nil, errors.New(answer.Error)
	}
	rows := make([][]*string, len(answer.Rows))
	for i, row := range answer.Rows {
		rows[i] = slices.Clone(row)
	}
	return rows, nil
}

// asked is this search's queries, for the next.
func (r *replay) asked() []pastQuery { return slices.Clip(r.past[:r.count]) }

// inEachLanguage does the same work in each language. Between builds, file keeps what it asked of DuckDB.
func (e *engine) inEachLanguage(file string, work func(*replay, messages.Language) error) error {
	var past []pastQuery
	if kept, err := os.ReadFile(file); err == nil && json.Unmarshal(kept, &past) != nil {
		past = nil
	}
	for _, language := range languages {
		replaying := &replay{ask: e.ask, past: past}
		if err := work(replaying, language); err != nil || e.broken != nil {
			return cmp.Or(e.broken, err)
		}
		past = replaying.asked()
	}
	kept, _ := json.Marshal(past) // It holds only strings.
	return writeFile(file, kept)
}
