// Package dotenv reads the text of a .env file, for the command and the page.
package dotenv

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/lazy"
)

// dbt reads .env as python-dotenv does. Go's libraries differ: they expand a bare $NAME, and give up at a bad line.
var (
	entryPattern = lazy.Regexp(`^[ \t]*(?:(?:export[ \t]+)?('[^']+'|[^=#\s]+)[ \t]*` +
		`(=[ \t]*'(?:\\'|[^'])*'|=[ \t]*"(?:\\"|[^"])*"|=[ \t]*[^'" \t\n][^\n]*|=)?)?[ \t]*(?:#[^\n]*)?(?:\n|$)`)
	commentPattern   = lazy.Regexp(`\s+#.*`)
	referencePattern = lazy.Regexp(`\$\{([^}:]*)(?::-([^}]*))?\}`)
	escapes          = map[byte]*strings.Replacer{
		'\'': strings.NewReplacer(`\\`, `\`, `\'`, `'`),
		'"':  strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\a`, "\a", `\b`, "\b", `\f`, "\f", `\n`, "\n", `\r`, "\r", `\t`, "\t", `\v`, "\v"),
	}
)

// Add sets the variables of a .env that env lacks, less any that is made from a secret. It gives the lines that it skips.
func Add(env map[string]string, text string) (skipped []int) {
	fromFile, secret := map[string]bool{}, map[string]bool{}
	for line := 1; text != ""; {
		entry := entryPattern().FindStringSubmatch(text)
		if entry == nil {
			_, text, _ = strings.Cut(text, "\n")
			skipped, line = append(skipped, line), line+1
			continue
		}
		text, line = text[len(entry[0]):], line+strings.Count(entry[0], "\n")
		name := strings.Trim(entry[1], "'")
		if _, isSet := env[name]; entry[2] == "" || isSet && !fromFile[name] {
			continue
		}
		fromSecret := false
		value := referencePattern().ReplaceAllStringFunc(valueOf(entry[2][1:]), func(reference string) string {
			parts := referencePattern().FindStringSubmatch(reference)
			fromSecret = fromSecret || secret[parts[1]] || strings.HasPrefix(parts[1], dbt.SecretPrefix)
			if value, isSet := env[parts[1]]; isSet {
				return value
			}
			return parts[2]
		})
		// References can double a value with each line.
		if len(value) > longestVariable {
			skipped = append(skipped, line-1)
			continue
		}
		if env[name], fromFile[name], secret[name] = value, true, fromSecret; fromSecret {
			delete(env, name)
		}
	}
	return skipped
}

// longestVariable is what Linux lets a process's variable hold.
const longestVariable = 128 << 10

func valueOf(written string) string {
	if quoted := strings.TrimSpace(written); quoted != "" && escapes[quoted[0]] != nil {
		return escapes[quoted[0]].Replace(quoted[1 : len(quoted)-1])
	}
	return strings.TrimSpace(commentPattern().ReplaceAllString(written, ""))
}
