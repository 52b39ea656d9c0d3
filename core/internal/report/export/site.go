package export

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/increlab/increlab/core/messages"
)

// defaultSite is where "increlab serve" serves the playground.
const defaultSite = "http://127.0.0.1:8080/"

// Site is where the playground is served. Its URLs hold nothing that is special in Markdown or in a policy.
type Site struct {
	// origin is the scheme and the host; folder is a path that ends in a slash.
	origin, folder string
	// index is "index.html" if the site was given so, as some hosts do not serve it for the folder.
	index string
}

// ParseSite reads the playground's URL, and drops its query and its fragment. A problem is a non-zero text.
func ParseSite(text string) (Site, messages.Text) {
	address, _, _ := strings.Cut(strings.TrimSpace(cmp.Or(text, defaultSite)), "#")
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.User != nil ||
		parsed.Hostname() == "" || strings.ContainsAny(parsed.Host, "!$&'()*+,;=<>\"% ") {
		return Site{}, messages.New("export.bad_site", "site", text)
	}
	site := Site{origin: parsed.Scheme + "://" + parsed.Host}
	path := strings.NewReplacer("(", "%28", ")", "%29", "'", "%27", "&", "%26").Replace(parsed.EscapedPath())
	switch last := path[strings.LastIndexByte(path, '/')+1:]; last {
	case "index.html":
		site.index = last
		fallthrough
	case "embed.html":
		path = strings.TrimSuffix(path, last)
	}
	site.folder = strings.TrimRight(path, "/") + "/"
	return site, messages.Text{}
}

// Playground is the URL of the whole page.
func (s Site) Playground() string { return s.origin + s.folder + s.index }

// Embed is the URL of the page for iframes.
func (s Site) Embed() string { return s.origin + s.folder + "embed.html" }

// policySource is the site in a Content-Security-Policy, which cannot name an IPv6 or a non-ASCII host.
func (s Site) policySource() string {
	if strings.ContainsFunc(s.origin, func(r rune) bool { return r == '[' || r == '_' || r > '~' }) {
		scheme, _, _ := strings.Cut(s.origin, "//")
		return scheme
	}
	return s.origin
}
