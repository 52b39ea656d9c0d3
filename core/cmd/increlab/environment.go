package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/messages"
)

// environment is the process's, over that of the nearest .env in or above a project's folder.
func (call *invocation) environment(root string) map[string]string {
	env := map[string]string{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	dir, found := enclosingFolder(root, func(dir string) bool {
		// A folder of that name is a Python environment.
		return exists(filepath.Join(dir, ".env")) && !isFolder(filepath.Join(dir, ".env"))
	})
	if !found {
		return env
	}
	file := filepath.Join(dir, ".env")
	text, failure := call.readText(file)
	if failure != nil {
		call.showNote(call.say(messages.New("command.dotenv_skipped", "file", file, "problem", failure.Message)))
	}
	for _, line := range addDotenv(env, text) {
		call.showNote(call.say(messages.New("command.dotenv_line", "file", file, "line", line)))
	}
	return env
}

// dbt reads .env as python-dotenv does. Go's libraries differ: they expand a bare $NAME, and give up at a bad line.
var (
	dotenvEntry = regexp.MustCompile(`^[ \t]*(?:(?:export[ \t]+)?('[^']+'|[^=#\s]+)[ \t]*` +
		`(=[ \t]*'(?:\\'|[^'])*'|=[ \t]*"(?:\\"|[^"])*"|=[ \t]*[^'" \t\n][^\n]*|=)?)?[ \t]*(?:#[^\n]*)?(?:\n|$)`)
	dotenvComment   = regexp.MustCompile(`\s+#.*`)
	dotenvReference = regexp.MustCompile(`\$\{([^}:]*)(?::-([^}]*))?\}`)
	dotenvEscapes   = map[byte]*strings.Replacer{
		'\'': strings.NewReplacer(`\\`, `\`, `\'`, `'`),
		'"':  strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\a`, "\a", `\b`, "\b", `\f`, "\f", `\n`, "\n", `\r`, "\r", `\t`, "\t", `\v`, "\v"),
	}
)

// addDotenv sets the variables of a .env that env lacks, less any that is made from a secret. It gives the lines that it skips.
func addDotenv(env map[string]string, text string) (skipped []int) {
	fromFile, secret := map[string]bool{}, map[string]bool{}
	for line := 1; text != ""; {
		entry := dotenvEntry.FindStringSubmatch(text)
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
		value := dotenvReference.ReplaceAllStringFunc(dotenvValue(entry[2][1:]), func(reference string) string {
			parts := dotenvReference.FindStringSubmatch(reference)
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

func dotenvValue(written string) string {
	if quoted := strings.TrimSpace(written); quoted != "" && dotenvEscapes[quoted[0]] != nil {
		return dotenvEscapes[quoted[0]].Replace(quoted[1 : len(quoted)-1])
	}
	return strings.TrimSpace(dotenvComment.ReplaceAllString(written, ""))
}
