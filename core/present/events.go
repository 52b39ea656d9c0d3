package present

import "github.com/increlab/increlab/core/scenario"

// EventNames are what a flag or a link may call an event.
func EventNames() (names []string) {
	for _, event := range scenario.Events() {
		names = append(names, string(event))
	}
	return names
}
