package dialect

import "strings"

// Spellings turns a list of spellings for each meaning, with commas between, into the meaning of each spelling.
func Spellings(lists map[string]string) map[string]string {
	meanings := map[string]string{}
	for meaning, list := range lists {
		for spelling := range strings.SplitSeq(list, ",") {
			meanings[spelling] = meaning
		}
	}
	return meanings
}
