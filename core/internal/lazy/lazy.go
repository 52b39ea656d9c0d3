// Package lazy puts off until its first use what would otherwise slow the start of every command.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is regexp.MustCompile for a package's variable.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
