package moment

import (
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/lazy"
)

// NamedZone finds an IANA zone. As in pytz, case does not matter.
func NamedZone(name string) (*time.Location, bool) {
	load, ok := zones()[strings.ToLower(name)]
	if !ok {
		return nil, false
	}
	return load(), load() != nil
}

const (
	// OffsetPattern matches a zone that is an offset. Its groups are the sign, the hours and the minutes.
	OffsetPattern = `^(?:UTC)?([+-])(\d\d?)(?::?(\d\d?))?$`
	// GreatestOffset is in seconds.
	GreatestOffset = 14 * 3600
)

var offsetPattern = lazy.Regexp(OffsetPattern)

// Zone reads a time zone as SQL spells it: a name, or an offset such as +9, -0330 or UTC+05:45.
func Zone(name string) (*time.Location, bool) {
	if name == "UTC" {
		return time.UTC, true
	}
	groups := offsetPattern().FindStringSubmatch(name)
	if groups == nil {
		return NamedZone(name)
	}
	hours, _ := strconv.Atoi(groups[2])
	minutes, _ := strconv.Atoi(groups[3])
	seconds := hours*3600 + minutes*60
	ok := minutes < 60 && seconds <= GreatestOffset
	if groups[1] == "-" {
		seconds = -seconds
	}
	return time.FixedZone(name, seconds), ok
}
