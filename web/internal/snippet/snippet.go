// Package snippet spells what the share dialog hands out besides the generator's exports: addresses and embed code.
// It also names a piece, and keeps the dialog's choice of panes.
package snippet

import (
	"html"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// Sandbox is the least that an embed needs: its scripts, its Worker, and opening the playground in a new tab.
const Sandbox = "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox"

// Site is the playground's address. It ends in a slash, or in "index.html", which some hosts do not serve for the folder.
type Site string

// SiteOf takes the origin and the path of the page.
func SiteOf(origin, path string) Site {
	site := Site(origin + path)
	if strings.HasSuffix(path, "/index.html") {
		return site
	}
	return Site(site.folder())
}

func (s Site) folder() string { return string(s[:strings.LastIndexByte(string(s), '/')+1]) }

// Link opens a fragment in the playground.
func (s Site) Link(fragment string) string { return string(s) + "#" + fragment }

// Embed opens a fragment in the embed.
func (s Site) Embed(fragment string) string { return s.folder() + "embed.html#" + fragment }

// OnLoopback reports whether only this computer can reach the site.
func (s Site) OnLoopback() bool {
	address, err := url.Parse(string(s))
	if err != nil {
		return false
	}
	host := strings.TrimSuffix(address.Hostname(), ".")
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// Frame is an embed in someone else's page.
type Frame struct {
	Site     Site
	Fragment string
	Title    string
	Height   int
	// Resize adds the script that fits the frame to its content.
	Resize bool
}

// HTML is the frame's code for a blog.
func (f Frame) HTML() string { return f.spell(`style="border: 0"`) }

// MDX is the frame's code as JSX, which takes a style only as an object.
func (f Frame) MDX() string { return f.spell(`style={{border: 0}}`) }

// spell keeps each element on one line, so that no dialect of Markdown takes a part of it for a paragraph.
func (f Frame) spell(style string) string {
	code := `<iframe title="` + html.EscapeString(f.Title) + `" width="100%" height="` + strconv.Itoa(f.Height) + `" loading="lazy" ` + style +
		` allow="clipboard-write" sandbox="` + Sandbox + `" src="` + html.EscapeString(f.Site.Embed(f.Fragment)) + `"></iframe>`
	if f.Resize {
		code += "\n" + `<script async src="` + html.EscapeString(f.Site.folder()) + `embed.js"></script>`
	}
	return code
}

// LinkedPicture is Markdown for a picture that leads back to the playground. alt is plain text, and the caller words file.
func LinkedPicture(alt, file, link string) string {
	var plain strings.Builder
	for _, r := range strings.Join(strings.Fields(alt), " ") {
		if strings.ContainsRune("\\[]<>`*&", r) {
			plain.WriteByte('\\')
		}
		plain.WriteRune(r)
	}
	return "[![" + plain.String() + "](" + file + ")](" + strings.NewReplacer("(", "%28", ")", "%29").Replace(link) + ")"
}
