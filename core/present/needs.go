package present

import "github.com/increlab/increlab/core/messages"

// Lateness words how many days late rows come.
func Lateness(days int) messages.Text {
	switch days {
	case 0:
		return messages.New("choice.on_time")
	case 1:
		return messages.New("choice.one_day")
	}
	return messages.New("choice.days", "count", days)
}
