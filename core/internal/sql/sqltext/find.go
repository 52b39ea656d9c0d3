package sqltext

import "strings"

// Lines are those of tidy SQL that are not blank, without their indentation.
func Lines(tidy string) (lines []string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(tidy, endOfLine), "\n") {
		if line = strings.Trim(line, blank); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// FindLines finds the first place where text has lines one after another, however indented. start is -1 if there is none.
func FindLines(text string, lines []string) (start, end int) {
	// Each false start may cost a comparison of all the lines.
	const mostStarts = 64
	for from, tried := 0, 0; len(lines) > 0 && tried < mostStarts; tried++ {
		at := strings.Index(text[from:], lines[0])
		if at < 0 {
			break
		}
		start = from + at
		rest, found := text[start:], true
		for i := 0; found && i < len(lines); i++ {
			rest, found = strings.CutPrefix(strings.TrimLeft(rest, blank+"\n"), lines[i])
		}
		if found {
			return start, len(text) - len(rest)
		}
		from = start + 1
	}
	return -1, -1
}
