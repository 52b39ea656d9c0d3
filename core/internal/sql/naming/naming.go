// Package naming reads from a column's name what it is likely to hold. It has the only lists of such words.
package naming

import (
	"slices"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Words splits order_id, orderId and "Order ID" alike, in lower case. There is always at least one.
func Words(name string) []string {
	var spaced strings.Builder
	spaced.Grow(len(name))
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	if words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == '_' || r == '-' || unicode.IsSpace(r) }); len(words) > 0 {
		return words
	}
	return []string{""}
}

// LastWord is the word that says what kind of thing a name names.
func LastWord(name string) string {
	words := Words(name)
	return words[len(words)-1]
}

func among(list string, words ...string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if slices.Contains(words, listed) {
			return true
		}
	}
	return false
}

// IsKey recognises an identifier.
func IsKey(name string) bool { return among("id key uuid pk sk", LastWord(name)) }

// IsLabel recognises a field that says which of an array's elements one is, such as key, action_type or is_primary.
func IsLabel(name string) bool {
	return IsKey(name) || among("name type kind index position primary default main current", LastWord(name))
}

// IsDailyKey recognises the identifier of one day's part of something, such as visit_partition_key or user_daily_id.
func IsDailyKey(name string) bool {
	words := Words(name)
	return len(words) > 2 && IsKey(name) && among("partition daily", words[len(words)-2]) && !among("kafka kinesis topic shard stream", words...)
}

// IsOwnKey recognises a table's own identifier, such as id or order_id in stg_orders, among those of other tables.
func IsOwnKey(table, column string) bool {
	name := strings.Join(Words(column), "_")
	return name == "id" || name == Subject(table)+"_id"
}

// IsForeignKey recognises who or what a row of events is about, such as user_id in stg_events, which many of its rows share.
func IsForeignKey(table, column string) bool {
	const activities = "event log click view pageview impression hit visit session activity order transaction payment purchase booking message"
	const parties = "user customer client member visitor account device session product item store shop merchant campaign tenant org organization company"
	words := Words(column)
	happens := slices.ContainsFunc(Words(table), func(word string) bool { return among(activities, Subject(word)) })
	return happens && IsKey(column) && among(parties, words...) && !slices.Contains(words, Subject(table))
}

// IsMomentKey recognises the identifier of something whose rows are all made at once, such as request_id.
func IsMomentKey(name string) bool {
	return IsKey(name) && among("request call query trace span message transaction", Words(name)...)
}

// IsSessionKey recognises the identifier of something that is over within hours.
func IsSessionKey(name string) bool {
	return IsKey(name) && among("session visit view", Words(name)...)
}

// Subject is what one row of a table is: "order" for stg_orders.
func Subject(table string) string {
	name := LastWord(table)
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(name, "s")
}

// IsTime recognises a date or a time.
func IsTime(name string) bool { return Kind(name).HasDate() }

// IsLoadTime recognises a time at which a row was loaded or last changed, and not that of its event.
// A doubtful name is not one, as a row is never late by its load time.
func IsLoadTime(name string) bool {
	words := Words(name)
	if among("interval bucket bin slot window range lag delay duration", words[len(words)-1]) {
		return false
	}
	// A bare processed_at is as often the time of a payment.
	if among("processed", words...) && among("last dbt", words...) {
		return true
	}
	for i, word := range words {
		match := loadWord().FindStringSubmatch(word)
		if match == nil || match[2] == "" && i+1 < len(words) && !among(timeWords+" utc jst local", words[i+1]) {
			continue
		}
		// Buses arrive and payments are received, too.
		ofPipeline := i > 0 && among(timeWords+" min max last first event record row message data file server collector approximate", words[i-1])
		if ofPipeline || !among("arrival arrive arrived receive received", match[1]) || i == 0 && match[1] != "arrival" {
			return true
		}
	}
	return false
}

const timeWords = "at on date day dt ds hour time datetime ts tstamp timestamp"

// loadWord may run into the words around it, as in lastmodifieddate.
var loadWord = lazy.Regexp(`^(?:last)?(load(?:ed|ing)?|(?:ingest|insert|extract)(?:ed|ion)?|sync(?:ed|hed|hronized)?|arriv(?:ed?|al)|received?|` +
	`emitted|imported|updated?|modif(?:y|ied|ication)|changed?|etl)(` + strings.ReplaceAll(timeWords, " ", "|") + `)?$`)

// IsChangeTime recognises a load time that is new whenever its row changes.
func IsChangeTime(name string) bool {
	return IsLoadTime(name) && slices.ContainsFunc(Words(name), func(word string) bool {
		return strings.Contains(word, "updat") || strings.Contains(word, "modif") || strings.HasPrefix(word, "chang")
	})
}

// IsDeletion recognises a flag or a time that marks a row as deleted.
func IsDeletion(name string) bool {
	return among("deleted isdeleted delete removed archived", Words(name)...)
}

// IsState recognises what a row goes in and out of, such as status or is_active. A status_code is a request's, and stays.
func IsState(name string) bool {
	return IsDeletion(name) || LastWord(name) != "code" && among("status active inactive enabled disabled cancelled canceled closed open void voided refunded current", Words(name)...)
}

// Kind is the type that a name suggests, or "".
func Kind(name string) typed.Kind {
	words := Words(name)
	last := words[len(words)-1]
	switch {
	case among("is has was can", words[0]) || among("flag active enabled deleted", last):
		return typed.Bool
	case among("id pk sk count ms seconds minutes", last):
		return typed.Int64
	case among("name type status code key uuid zone", last) || strings.HasSuffix(last, "曜日"):
		return typed.String
	case among("datetime", words...):
		return typed.Datetime
	case among("date day dt on ds partitiondate", last) || strings.HasSuffix(last, "日") || strings.HasSuffix(last, "日付"):
		return typed.Date
	// As in created_at_utc, and not in time_spent or at_risk.
	case among("timestamp tstamp", words...) || among("time at ts", words[1:]...) || strings.HasSuffix(last, "日時"),
		among("time at ts partitiontime updated modified created synced", last):
		return typed.Timestamp
	case among("date", words...):
		return typed.Date
	case among("amount price cost revenue total fee tax discount balance sales spend", words...):
		return typed.Numeric
	case among("rate ratio score latitude longitude lat lon weight temperature celsius", words...):
		return typed.Float64
	case among("count quantity qty number num n clicks views impressions minutes seconds duration age year version value", words...):
		return typed.Int64
	}
	return ""
}

// IsStart recognises the start of a period.
func IsStart(name string) bool { return among("start from begin since min", Words(name)...) }

// IsEnd recognises the end of a period.
func IsEnd(name string) bool { return among("end to until max expires expiry", Words(name)...) }

// IsRunDate recognises a var that holds the day for which a run is made.
func IsRunDate(name string) bool {
	return among("run execution ds logical today current batch process processing target", Words(name)...)
}

// IsCount recognises a var that holds a number, such as the days of a lookback.
func IsCount(name string) bool {
	return among("days hours minutes weeks months lookback window limit offset", Words(name)...)
}

// IsSwitch recognises a var that turns something on.
func IsSwitch(name string) bool {
	return among("use enable enabled refresh backfill debug", Words(name)...) && !among("incremental", Words(name)...)
}

// IsAge recognises what is measured up to the present, such as days_since_order. An age_at_signup is measured up to something else.
func IsAge(name string) bool {
	words := Words(name)
	return among("age since ago recency tenure overdue expired", words...) && !among("at load loaded ingestion sync run", words...)
}
