package messages

import (
	"embed"
	"encoding/json"
	"strings"
	"sync"
)

//go:embed catalogue/*.json
var catalogue embed.FS

type entries map[string]map[Language]string

// areas decodes each file on first use, to keep start-up short.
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
	if read, known := areas[area]; known {
		return read()[name][language]
	}
	return ""
}

// readArea gives nothing for a missing or damaged file, so that the key shows instead; the tests catch both.
func readArea(area string) entries {
	var read entries
	data, err := catalogue.ReadFile("catalogue/" + area + ".json")
	if err != nil || json.Unmarshal(data, &read) != nil {
		return nil
	}
	return read
}
