package invent

import (
	"cmp"
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/usage"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

func (r Row) cell(c *column) *string {
	if c.kind.HasParts() || c.JSON || c.element != nil || len(c.fields) > 0 {
		return r.nestedCell(c)
	}
	if text := r.text(c, r.group(c)); text != "" {
		return &text
	}
	return nil
}

// text is the value of a column without parts, or "" for NULL. turn chooses among the values that pass its filters.
func (r Row) text(c *column, turn int) string {
	given, isGiven := r.given[c.joined[0]]
	switch {
	case c == r.blank:
		return ""
	case c == r.failing:
		return r.failure(c)
	case c.Null && !c.NotNull && !c.isKey:
		return ""
	case c.isTime:
		return c.spell(r.timeOf(c))
	case isGiven && given.cell != nil:
		text, _ := samples.Canonical(*given.cell, c.kind)
		return text
	case len(c.wanted) > 0:
		return c.wanted[turn%len(c.wanted)]
	case len(c.mentioned) > 0 && turn == 0 && !c.counts && !c.isLinked() && len(c.Above)+len(c.Below) == 0:
		return c.mentioned[0]
	}
	for ; ; turn++ {
		if text := r.free(c, turn); !slices.Contains(c.unwanted, text) || turn > len(c.unwanted) {
			return text
		}
		r.n++
	}
}

func (r Row) timeOf(c *column) time.Time {
	switch {
	case c.OpenEnded:
		return farFuture
	case c.isLoad:
		return r.Load
	}
	return r.Event
}

// free is a value that no literal of the model decides.
func (r Row) free(c *column, turn int) string {
	switch kind := c.content(); {
	case kind == typed.Bool:
		return strconv.FormatBool(turn%2 == 0)
	case kind == typed.Time:
		return r.Event.Format(time.TimeOnly)
	case kind.IsNumber() && c.Cut:
		const longEnough = 20250101
		return c.spellNumber(longEnough + r.number(c, turn))
	case kind.IsNumber():
		return c.bounded(r.number(c, turn), r.ownNumber(c)+r.edits)
	case kind == typed.Bytes:
		return base64.StdEncoding.EncodeToString([]byte(r.word(c, turn)))
	case kind == typed.String:
		return r.word(c, turn)
	}
	return ""
}

// content is the column's type, or that of what its text must spell for a cast or a join.
func (c *column) content() typed.Kind {
	if c.kind != typed.String {
		return c.kind
	}
	if slices.ContainsFunc(c.joined, func(other *usage.Column) bool { return other.Kind().IsNumber() || other.Spells.IsNumber() }) {
		return typed.Int64
	}
	return cmp.Or(c.Spells, typed.String)
}

// serial numbers the values of a key, and those that refer to one. Each input has its own hundred, so that a UNION repeats no key.
func (r Row) serial(c *column, turn int) int {
	const hundred, further = 100, 100_000
	n, owner := turn, c.joined[len(c.joined)-1]
	if c.counts {
		if n = r.ownNumber(c); !r.Input.Lookup {
			owner = c.Column
		}
	} else if c.daily {
		n = r.ofItsDay(turn)
	}
	return hundred*owner.Source.Index + n%hundred + n/hundred*further + 1
}

func (r Row) number(c *column, turn int) float64 {
	own := r.ownNumber(c) + r.edits
	switch {
	case c.counts || c.daily || c.isLinked():
		return float64(r.serial(c, turn))
	case c.isKey || c.shared:
		return float64(11 + turn)
	case c.kind == typed.Float64:
		return float64(10+own*7%9+own/9*9) + 0.5
	}
	return float64(10*(1+own*4%9) + own/9)
}

// limits are the tightest numbers that bound the column. Each is infinite where there is none.
func (c *column) limits() (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	for _, member := range c.joined {
		for _, text := range member.Above {
			if bound, err := strconv.ParseFloat(text, 32); err == nil {
				low = max(low, bound)
			}
		}
		for _, text := range member.Below {
			if bound, err := strconv.ParseFloat(text, 32); err == nil {
				high = min(high, bound)
			}
		}
	}
	return low, high
}

// bounded moves a number to within the column's limits.
func (c *column) bounded(value float64, own int) string {
	if c.isKey && !c.counts || c.shared && !c.counts {
		own = int(value) % 2 * 4
	}
	switch low, high := c.limits(); {
	case value > low && value < high && low < 1:
	case !math.IsInf(low, 0) && low <= high && value+low >= high:
		value = low + (high-low)*float64(own%9+1)/10
	case low >= 1:
		value += math.Floor(low)
	case value >= high:
		value = math.Ceil(high) - 1 - float64(own%2)
	}
	return c.spellNumber(value)
}

func (c *column) spellNumber(value float64) string {
	if c.content() == typed.Int64 {
		value = math.Ceil(value)
	}
	text, _ := samples.Canonical(strconv.FormatFloat(math.Round(value*1e4)/1e4, 'f', -1, 64), c.kind)
	return text
}

var usualWords = map[string]string{
	"status": "new paid", "state": "open closed", "country": "JP US", "currency": "JPY USD", "email": "a@example.com b@example.com",
	"path": "/ /pricing", "device": "mobile desktop", "url": "https://example.com/ https://example.com/docs",
	"zone": "UTC Asia/Tokyo", "timezone": "UTC Asia/Tokyo",
}

func (r Row) word(c *column, turn int) string {
	name := c.joined[0].Name
	stem := cmp.Or(naming.Words(name)[0], "value")
	if c.counts || c.daily || c.isLinked() {
		return stem + "-" + strconv.Itoa(r.serial(c, turn))
	}
	if turn < len(c.Sampled) && c.kind == typed.String {
		return c.Sampled[turn]
	}
	if usual := strings.Fields(usualWords[naming.LastWord(name)]); turn < len(usual) {
		return usual[turn]
	}
	return stem + "-" + string(rune('a'+turn%26))
}

// spell writes a time as the column holds it.
func (c *column) spell(at time.Time) string {
	perSecond, isEpoch := map[string]int64{"seconds": 1, "millis": 1e3, "micros": 1e6}[c.Format]
	switch {
	case c.kind.HasDate() && c.Declared == "" && naming.LastWord(c.Name) == "day":
		return samples.SpellTime(moment.Day.Floor(at), c.kind)
	case c.kind.HasDate():
		return samples.SpellTime(at, c.kind)
	case isEpoch:
		return strconv.FormatInt(at.Unix()*perSecond, 10)
	}
	text, _ := samples.Canonical(at.UTC().Format(c.Format), c.kind)
	return text
}

// canFail reports whether a change to the column alone can keep a row out of the model.
func (c *column) canFail() bool {
	low, high := c.limits()
	return !c.isKey && !c.Tombstone && (c.Null || !c.isTime && (c.NotNull || len(c.wanted)+len(c.unwanted) > 0 || !math.IsInf(low, 0) || !math.IsInf(high, 0)))
}

// failure is a value that fails the column's filter.
func (r Row) failure(c *column) string {
	switch low, high := c.limits(); {
	case c.isTime:
		return c.spell(r.Load)
	case len(c.unwanted) > 0:
		return c.unwanted[0]
	case c.Null || len(c.wanted) > 0:
		for turn := range len(c.wanted) + 1 {
			if r.n++; !slices.Contains(c.wanted, r.free(c, turn)) {
				return r.free(c, turn)
			}
		}
	case !math.IsInf(low, 0):
		return c.spellNumber(low - 1)
	case !math.IsInf(high, 0):
		return c.spellNumber(high + 1)
	}
	return ""
}
