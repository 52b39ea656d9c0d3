package site

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const assetsDir = "assets"

var hashedName = regexp.MustCompile(`^[a-z-]+-[0-9a-f]{12}\.`)

// assets writes files under names that change with their content, so that a cache never mixes two versions.
// After the first error it does nothing, and err holds the error.
type assets struct {
	dir   string
	names []string
	err   error
}

// add writes what produce gives, and returns its name: "app.css" becomes "app-0123456789ab.css".
func (a *assets) add(name string, produce func() ([]byte, error)) string {
	if a.err != nil {
		return ""
	}
	content, err := produce()
	if err != nil {
		a.err = err
		return ""
	}
	stem, extension, _ := strings.Cut(name, ".")
	hashed := stem + "-" + digest(content) + "." + extension
	if !slices.Contains(a.names, hashed) {
		a.names = append(a.names, hashed)
	}
	a.err = writeFile(filepath.Join(a.dir, hashed), content)
	return hashed
}

// manifest is what the service worker knows of a build. Its paths start at the site's root.
type manifest struct {
	// Linked are the assets that index.html names, by which the worker knows that it is of the same version.
	Linked    []string `json:"linked"`
	Precached []string `json:"precached"`
	// OnDemand are those that most visits do without, so they are stored only when first used.
	OnDemand []string `json:"onDemand"`
	// Module is the page's, which is stored inflated.
	Module string `json:"module"`
}

func (a *assets) manifest(linked ...string) manifest {
	listed := manifest{OnDemand: []string{}}
	for _, name := range a.names {
		path := assetsDir + "/" + name
		if slices.Contains(linked, name) {
			listed.Linked = append(listed.Linked, path)
		}
		if strings.Contains(name, "duckdb") || strings.HasPrefix(name, searchPrefix) || strings.HasPrefix(name, guidePrefix) {
			listed.OnDemand = append(listed.OnDemand, path)
		} else {
			listed.Precached = append(listed.Precached, path)
		}
	}
	return listed
}

// prune removes the assets of earlier builds.
func (a *assets) prune() error {
	entries, err := os.ReadDir(a.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); hashedName.MatchString(name) && !slices.Contains(a.names, name) {
			if err := os.Remove(filepath.Join(a.dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}
