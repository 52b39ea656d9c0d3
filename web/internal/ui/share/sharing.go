package share

import (
	"cmp"
	"encoding/base64"
	"reflect"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/snippet"
)

// sharing is one form of one scenario under one set of options.
type sharing struct {
	source
	// link opens the playground, and embed the embed.
	link, embed string
	frame       snippet.Frame
	// request is for the generator, and is nil once it is sent.
	request *worker.ExportRequest
	// text is what Copy gives, except for a PNG. picture is a data: URL.
	text, picture string
	// shownWidth is the picture's in the page, and misfits tell of the hosts that will not take the file.
	shownWidth int
	misfits    []messages.Text
	ready      bool
	failure    string
	// outcome says how the last copying went.
	outcome messages.Text
	copied  bool
}

// source is all that a sharing is made from.
type source struct {
	options
	contents *scenario.Shared
	fileView scenario.View
	// caption names the piece to its readers.
	caption  string
	language messages.Language
}

// sharing gives what the dialog should show. Whatever was made from another source is dropped, so no preview is stale.
func (d *dialog) sharing() *sharing {
	language := cmp.Or(messages.Language(d.options.view.Lang), d.Language)
	caption := messages.New("share.caption", "piece", snippet.Name(d.options.view, d.Panes, language)).In(language)
	from := source{d.options, d.answer(), d.fileView(), caption, language}
	if d.shared == nil || !reflect.DeepEqual(d.shared.source, from) {
		d.shared = newSharing(from, siteOf(d.Host))
	}
	return d.shared
}

func newSharing(from source, site snippet.Site) *sharing {
	shared := &sharing{source: from}
	if from.contents == nil {
		return shared
	}
	if from.contents.Error != nil {
		shared.failure = from.contents.Error.Message
		return shared
	}
	fragment := under(from.contents, from.view).Fragment()
	shared.link, shared.embed, shared.ready = site.Link(fragment), site.Embed(fragment), from.form == formLink
	switch from.form {
	case formLink:
		shared.text = shared.link
	case formIframe, formMDX:
		shared.frame = snippet.Frame{Site: site, Fragment: fragment, Title: from.caption, Height: snippet.Height(from.view), Resize: from.resize}
		shared.request = &worker.ExportRequest{Link: under(from.contents, from.view), Format: "embed", Site: string(site)}
	default:
		shared.request = &worker.ExportRequest{Link: under(from.contents, from.fileView), Format: from.form.facts().format, Site: string(site)}
		if from.form.pictured() {
			shared.request.Width = from.width
		}
	}
	return shared
}

// fileView spells out what a file cannot work out for itself.
func (d *dialog) fileView() scenario.View {
	view := d.options.view
	if len(d.Panes) == 0 {
		view.Panes = nil // Those of the SQL view, which this one does not heed.
	} else if view.Maximised != "" && view.Show == "" {
		view.Panes = snippet.Picked(view, d.paneIDs())
	}
	if d.options.form == formPNG {
		system := "light"
		if d.Host.Window().Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Bool() {
			system = "dark"
		}
		view.Theme = cmp.Or(view.Theme, d.Link.View.Theme, system)
	}
	return view
}

// askForExport sends the request that is due, if any. A late answer lands in a sharing that nothing shows any more.
func (d *dialog) askForExport(shared *sharing) {
	searchServes := !shared.withoutRows && shared.language == d.Language
	if shared.request == nil || searchServes && d.Searching {
		return
	}
	request := *shared.request
	if shared.request = nil; searchServes && d.Found != nil {
		request.Found = &worker.Found{Searched: d.Found.Searched, Language: d.Found.Language}
	}
	if searchServes {
		request.Chosen = d.Chosen
	}
	request.Verb(shared.language).Ask(d.Host.Workers(), "", request, shared.language, func(export scenario.Export, _ messages.Text) {
		d.acceptExport(shared, export)
		d.Update()
	})
}

// acceptFrame takes the embed's address, which has a still. Without an answer, the frame does without one.
func (s *sharing) acceptFrame(address string) {
	if _, fragment, found := strings.Cut(address, "#"); found {
		s.frame.Fragment, s.embed = fragment, address
	}
	if s.text, s.ready = s.frame.HTML(), true; s.form == formMDX {
		s.text = s.frame.MDX()
	}
}

func (d *dialog) acceptExport(shared *sharing, export scenario.Export) {
	if shared.form.framed() {
		shared.acceptFrame(export.Text)
		return
	}
	if export.Error != nil {
		shared.failure = export.Error.Message
		return
	}
	shared.text, shared.ready = export.Text, shared.form != formPNG
	shared.shownWidth, shared.misfits = export.Width, present.Misfits(string(shared.form), export, 0)
	if !shared.form.pictured() {
		return
	}
	svg := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(export.Text))
	if shared.form == formSVG {
		shared.picture = svg
		return
	}
	rasterise(d.Host.Window(), svg, present.PictureScale(export), func(png string) {
		if shared.picture, shared.ready = png, png != ""; !shared.ready {
			shared.failure = d.Say(messages.New("share.png_failed"))
		}
		shared.misfits = present.Misfits(string(formPNG), export, len(shared.file()))
		d.Update()
	})
}

// linkBack is the Markdown that shows a picture's file and leads to the playground.
func (s *sharing) linkBack() string {
	return snippet.LinkedPicture(s.caption, s.form.facts().file, s.link)
}

// hasLink is false for a piece alone as text, which holds only what its reader sees. A picture comes with its linkBack.
func (s *sharing) hasLink() bool {
	return !s.view.Bare || s.form != formMarkdown && s.form != formHTML
}
