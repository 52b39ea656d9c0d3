package site

import "testing"

func TestTheSitesAddressIsAFolders(t *testing.T) {
	for given, want := range map[string]string{"": "", "https://example.com": "https://example.com/", "http://example.com/a/": "http://example.com/a/"} {
		if got, err := folderAddress(given); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", given, got, err, want)
		}
	}
	for _, given := range []string{"example.com/a", "/a/", "ftp://example.com", "https://example.com/#v1=", "https://example.com/index.html"} {
		if got, err := folderAddress(given); err == nil {
			t.Errorf("%q gives %q, and no error", given, got)
		}
	}
}
