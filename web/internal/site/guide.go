package site

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/guide"
)

// guidePrefix starts the name of an asset that only the guide uses.
const guidePrefix = "guide"

// folderAddress gives the site's URL with its closing slash. No URL gives "".
func folderAddress(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || strings.ContainsAny(address, "?#") || strings.HasSuffix(address, ".html") {
		return "", fmt.Errorf("the site's URL must be a folder's, such as https://example.com/increlab/, not %q", address)
	}
	return strings.TrimSuffix(address, "/") + "/", nil
}

// writeGuide writes the guide's page in each language. duckDB is the names, and so the content, of what runs its rows.
func writeGuide(ctx context.Context, t tools, files *assets, out string, site guide.Site, duckDB string) (err error) {
	style, err := t.bundle(ctx, "web/static/guide.css", "--minify")
	if err != nil {
		return err
	}
	script, err := t.bundleEngine(ctx)
	if err != nil {
		return err
	}
	duckdb, err := startEngine(ctx, script)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, duckdb.close()) }()
	queries := filepath.Join(".cache", "searches", "guide-"+digest([]byte(duckDB))+".json")
	return duckdb.inEachLanguage(queries, func(replaying *replay, language messages.Language) error {
		page, err := guide.Draw(replaying, language)
		if err != nil {
			return err
		}
		site.Style = assetsDir + "/" + files.add(guidePrefix+".css", func() ([]byte, error) { return slices.Concat(style, []byte(page.FigureStyle)), nil })
		site.Preview = assetsDir + "/" + files.add(guidePrefix+"-"+string(language)+".png", func() ([]byte, error) { return guide.Preview(language) })
		html, err := page.Render(site)
		if err != nil || files.err != nil {
			return errors.Join(err, files.err)
		}
		return writeFile(filepath.Join(out, guide.File(language)), html)
	})
}
