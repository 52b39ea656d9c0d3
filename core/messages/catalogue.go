package messages

import (
	"bytes"
	"embed"
	"encoding/json"
	"strings"
	"sync"
)

//go:embed catalogue/*.json
var catalogue embed.FS

// entries decode each message on first use.
type entries map[string]func() map[Language]string

// areas reads each file on first use, to keep start-up short.
// It has no initialiser, which would link the catalogue into a program that never reads it.
var (
	areas       map[string]func() entries
	areasListed sync.Once
)

func listAreas() {
	files, _ := catalogue.ReadDir("catalogue") // It is embedded.
	areas = make(map[string]func() entries, len(files))
	for _, file := range files {
		area := strings.TrimSuffix(file.Name(), ".json")
		areas[area] = sync.OnceValue(func() entries { return readArea(area) })
	}
}

// embedded gives the wording under exactly that tag, or nothing.
func embedded(key string, language Language) string {
	areasListed.Do(listAreas)
	area, name, _ := strings.Cut(key, ".")
	if read, known := areas[area]; known && read()[name] != nil {
		return read()[name]()[language]
	}
	return ""
}

// readArea takes a file that has one message on each line. A damaged one gives nothing, so that its key shows instead; the tests catch that.
func readArea(area string) entries {
	data, _ := catalogue.ReadFile("catalogue/" + area + ".json") // It was listed.
	read := make(entries, bytes.Count(data, []byte("\n")))
	for line := range bytes.Lines(data) {
		if name, wordings, found := bytes.Cut(line, []byte(":")); found {
			read[string(bytes.Trim(name, ` "`))] = sync.OnceValue(func() (decoded map[Language]string) {
				_ = json.Unmarshal(bytes.TrimRight(wordings, ",\r\n"), &decoded)
				return decoded
			})
		}
	}
	return read
}
