package header

import (
	"slices"
	"sort"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/files"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// draft is one that is not on show. Saved is in milliseconds since 1970.
type draft struct {
	ID, Name, Model string
	Saved           int64
}

// openMenu opens a file, a project, or another of the user's drafts.
func (v *view) openMenu() app.UI {
	picks := func(input string) func() { return func() { v.Host.Find("#" + input).Call("click") } }
	picksProject := func(input string) func() {
		return func() {
			picks(input)()
			v.Host.Glue("expectProject")
		}
	}
	toggle := kit.Button("disclosure").Body(
		app.Elem("span").Class("on-wide").Text(v.Say(messages.New("header.open"))),
		app.Elem("span").Class("on-narrow").Text(v.Say(messages.New("header.open_short"))))
	return v.menus.Draw(v.Host, v, "file", toggle,
		v.command("file-open", messages.New("draft.open"), messages.New("draft.open_hint"), picks(files.FileInput)),
		v.command("project-open", messages.New("project.open"), messages.New("project.open_hint"), picksProject(files.FolderInput)),
		v.command("manifest-open", messages.New("project.open_manifest"), messages.New("project.open_manifest_hint"), picksProject(files.ManifestInput)),
		v.drafts(),
	)
}

func (v *view) drafts() app.UI {
	if !v.menus.IsOpen("file") || len(v.Drafts) == 0 {
		return nil
	}
	newestFirst := slices.Clone(v.Drafts)
	sort.SliceStable(newestFirst, func(a, b int) bool { return newestFirst[a].Saved > newestFirst[b].Saved })
	return app.Elem("div").Class("menu-part", "kept").Body(
		app.Elem("h2").Text(v.Say(messages.New("draft.kept"))),
		app.Elem("ul").Body(kit.Each(newestFirst, v.draft)...),
	)
}

func (v *view) draft(d draft) app.UI {
	saved := v.Host.Window().Get("Date").New(float64(d.Saved)).
		Call("toLocaleString", string(v.Language), map[string]any{"dateStyle": "medium", "timeStyle": "medium"}).String()
	lines := strings.Count(strings.TrimSpace(d.Model), "\n") + 1
	return app.Elem("li").Body(
		v.item(d.ID, d.Name, v.Say(messages.New("draft.kept_facts", "time", saved, "lines", lines)), v.sends(func(s *state.State) { s.Reopen(d.ID) })),
		kit.IconButton("close", v.Say(messages.New("draft.delete_named", "name", d.Name, "time", saved))).OnClick(v.On(func(s *state.State) {
			v.DeleteDraft(s, d.ID)
			v.Host.Focus("#file-toggle")
		}), d.ID),
	)
}
