package keeper

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func (k *Keeper) fragment() string { return k.host.Window().Get("location").Get("hash").String() }

// openAddress opens the link in the address, if there is one.
func (k *Keeper) openAddress(*state.State) {
	fragment := k.fragment()
	if k.address = fragment; fragment == "" {
		return
	}
	link, problem := scenario.ParseLink(fragment, k.state.View.Language)
	if problem != nil {
		k.state.Notice = linkRefused(fragment)
		fragment = ""
	} else if k.state.Drafts == nil || k.state.Drafts.Address != fragment { // After a reload the tab has the link already, with its own view.
		k.state.OpenLink(link)
	}
	if k.state.Drafts != nil {
		k.state.Drafts.Settle(fragment)
	}
}

// linkRefused words the problem once, as a large link is slow to unpack.
func linkRefused(fragment string) state.Notice {
	worded := map[messages.Language]string{}
	return state.Notice{Title: messages.New("draft.link_refused"), Detail: func(language messages.Language) string {
		if worded[language] == "" {
			_, problem := scenario.ParseLink(fragment, language)
			worded[language] = problem.Message
		}
		return worded[language]
	}}
}

// syncAddress writes the document's ID into the browser's history, for Back and Forward to return to.
// It takes the link out of the address once the document has moved on, or a reload would bring it back.
func (k *Keeper) syncAddress() {
	switch history := k.host.Window().Get("history"); {
	case k.address != k.fragment():
	case k.state.Drafts.Moved && k.address != "":
		k.replaceAddress("")
	case history.Get("state").String() != k.state.ID:
		kit.Attempt(func() { history.Call("replaceState", k.state.ID, "") })
	}
}

// followHistory shows the document of an entry in the browser's history that has no link.
// Without a step, the page has just loaded, and keeps the tab's document unless that is a link's.
func (k *Keeper) followHistory(entry app.Value, stepped bool) {
	switch {
	case k.state.Drafts == nil || k.fragment() != "":
	case k.state.Drafts.Address != "":
		if err := k.state.LeaveLink(entry.String()); err != nil {
			app.Log(err)
		}
	case stepped:
		k.state.Reopen(entry.String())
	}
}

// Address is the fragment that was last opened.
func (k *Keeper) Address() string { return k.address }

// Linked reports whether the document came from the link in the address.
func (k *Keeper) Linked() bool { return k.address != "" && k.state.Notice.Title.IsZero() }

// TrimAddress cuts down a link that was opened, since people pass on what their address bar has.
func (k *Keeper) TrimAddress() {
	if k.state.Drafts == nil {
		return
	}
	k.trimmer.Follow(k.host, k.address, func(opened, trimmed string) {
		k.host.Send(func(*state.State) {
			if k.address == opened && k.fragment() == opened {
				k.replaceAddress(trimmed)
			}
		})
	})
}

// replaceAddress changes the fragment without opening it or adding to the history.
func (k *Keeper) replaceAddress(fragment string) {
	k.address, k.state.Drafts.Address = fragment, fragment
	location := k.host.Window().Get("location")
	kit.Attempt(func() {
		k.host.Window().Get("history").Call("replaceState", k.state.ID, "", location.Get("pathname").String()+location.Get("search").String()+fragment)
	})
}
