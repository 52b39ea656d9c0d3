package present

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func TestMisfitsNameTheHost(t *testing.T) {
	for _, c := range []struct {
		format   string
		export   scenario.Export
		pngBytes int
		host     string
	}{
		{"markdown", scenario.Export{Characters: 65_536}, 0, ""},
		{"markdown", scenario.Export{Characters: 65_537}, 0, "GitHub"},
		{"html", scenario.Export{Characters: 65_537}, 0, ""},
		{"svg", scenario.Export{Width: 1000, Height: 16_001}, 0, "iOS"},
		{"png", scenario.Export{Width: 1000, Height: 16_000}, 3_000_000, ""},
		{"png", scenario.Export{Width: 360, Height: 30_000}, 0, ""},
		{"png", scenario.Export{Width: 680, Height: 900}, 3_000_001, "3.1 MB, and Zenn"},
	} {
		got := Misfits(c.format, c.export, c.pngBytes)
		if len(got) != min(len(c.host), 1) || len(got) > 0 && !strings.Contains(got[0].In(messages.English), c.host) {
			t.Errorf("%+v: got %v", c, got)
		}
		if scale := PictureScale(c.export); scale > 2 || float64(c.export.Height)*scale > firefoxSide || float64(c.export.Width*c.export.Height)*scale*scale > iOSPixels {
			t.Errorf("%+v: the scale is %v", c, scale)
		}
	}
}
