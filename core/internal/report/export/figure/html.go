package figure

import (
	"bytes"
	"cmp"
	"compress/flate"
	"crypto/sha256"
	_ "embed" // For the styles and scripts.
	"encoding/base64"
	"math"
	"strings"

	"github.com/increlab/increlab/core/messages"
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed blocks.css
	blockStyle string
	//go:embed edit.js
	editScript string
	//go:embed height.js
	heightScript string
)

const (
	// htmlBudget is 30 KB of gzip, less a margin for encoders that pack less tightly than ours.
	htmlBudget = 28_500
	// leastRoom is what the blocks get however long the link is, which cannot be shortened.
	leastRoom = 6_000
	// mostRoom is more bytes of one card than any small file could hold.
	mostRoom = 1 << 18
)

// HTML writes a standalone page that asks for nothing until its reader clicks Edit.
// To stay within its budget it first drops the copies behind the folds, and then the ends of long texts, and says so.
func (f Figure) HTML() string {
	budget := htmlBudget
	if !f.Bare {
		budget = max(budget, deflatedSize(f.Back.Fragment)+leastRoom)
	}
	level := detail{foldsOpen: true, closedBytes: mostRoom, openBytes: mostRoom}
	for {
		page := f.page(level)
		if level.openBytes < 1<<8 || deflatedSize(page) <= budget {
			return page
		}
		switch {
		case level.foldsOpen:
			level.foldsOpen = false
		case level.closedBytes*4 > level.openBytes:
			level.closedBytes /= 2
		default:
			level.openBytes /= 2
		}
	}
}

// Fragment is the blocks alone, whole, for a page that has Style and puts them in an element of class "figure".
func (f Figure) Fragment() string {
	h := &markup{language: f.Language, detail: detail{foldsOpen: true, closedBytes: math.MaxInt, openBytes: math.MaxInt}}
	h.topBlocks(f.Blocks)
	return h.out.String()
}

// Style is the CSS of blocks in a theme. Every rule is confined to an element of class "figure".
func Style(theme string) string {
	variables := func(value colours) string {
		var out strings.Builder
		for _, shade := range palette {
			out.WriteString("--" + shade.name + ":" + value(shade.name) + ";")
		}
		return ".figure{" + out.String() + "}"
	}
	variable := func(name string) string { return "var(--" + name + ")" }
	return themed(theme, variables) + "\n" + blockStyle + ".figure{" + chartRules(variable) + "}\n"
}

func deflatedSize(text string) int {
	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.DefaultCompression) // Only an unknown level fails.
	if _, err := deflater.Write([]byte(text)); err != nil || deflater.Close() != nil {
		return len(text)
	}
	return packed.Len()
}

func (f Figure) page(level detail) string {
	h := &markup{language: f.Language, detail: level}
	style := ":root{color-scheme:" + cmp.Or(f.Theme, "light dark") + "}" + Style(f.Theme) + pageStyle
	script, frames := heightScript, "'none'"
	if !f.Bare {
		script, frames = editScript+heightScript, f.Back.FrameSource
	}
	policy := "default-src 'none'; style-src " + hashSource(style) + "; script-src " + hashSource(script) +
		"; frame-src " + frames + "; img-src data:; base-uri 'none'; form-action 'none'"
	h.put(`<!doctype html>
<html lang="%s">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<link rel="icon" href="data:,">
`, f.Language, policy, f.Title)
	h.out.WriteString("<style>" + style + "</style>\n</head>\n" + `<body class="figure">` + "\n")
	if !f.Bare {
		action := messages.New("export.edit")
		if f.Back.ReadOnly {
			action = messages.New("export.explore")
		}
		h.put("<header><div><h1>%s</h1><p>%s</p></div>\n", f.Title, f.Caption)
		h.put(`<a id="edit" href="%s" data-embed="%s" data-title="%s" data-back="%s">%s</a></header>`+"\n",
			f.Back.url(), f.Back.Embed, messages.New("export.frame"), messages.New("export.back"), action)
	}
	h.put("<main>")
	h.topBlocks(f.Blocks)
	h.out.WriteString("</main>\n<script>" + script + "</script>\n</body>\n</html>\n")
	return h.out.String()
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
