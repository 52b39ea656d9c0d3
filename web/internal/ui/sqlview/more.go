package sqlview

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// more counts the panes that are out of view, and leads to them. It also keeps the user's own in view.
type more struct {
	app.Compo
	kit.Env
	// Own is empty while the panes are out of date.
	Document, Own, Active string
	Shown                 []string
	// Statement is the one that a link asked to see.
	Statement string

	before, after int
	// document and own are those last brought into view.
	document, own string
	stops         []func()
}

func (m *more) OnMount(app.Context) {
	m.stops = []func(){
		m.Host.Listen("resize", func(app.Value) { m.count() }),
		m.Host.Listen("scroll", func(event app.Value) {
			if event.Get("target").Get("className").String() == "panes" {
				m.count()
			}
		}),
	}
}

func (m *more) OnDismount() {
	for _, stop := range m.stops {
		stop()
	}
}

func (m *more) Render() app.UI {
	m.Host.AfterDraw(m.settle)
	way, count := "onward", m.after
	if count == 0 {
		way, count = "back", m.before
	}
	return kit.Button("link more " + way + kit.When(count == 0, " none")).ID("more-panes").
		Text(m.Say(messages.New("pane.more", "count", count))).OnClick(m.move)
}

func (m *more) settle() {
	if m.Own != "" && (m.Own != m.own || m.Document != m.document) {
		if own := m.Own; m.Document == m.document {
			m.Host.Send(Choose(m.Env, own))
		} else {
			scrollTo(m.Host, m.Active)
			pane.Reveal(m.Env, m.Statement)
		}
		m.document, m.own = m.Document, m.Own
	}
	m.count()
}

func (m *more) count() {
	// A pane whose border alone is cut off counts as seen.
	const slack = 8
	row, before, after := m.Host.Find(".pane-view .panes"), 0, 0
	for _, id := range m.Shown {
		switch frame := m.Host.Find(".pane-view " + pane.Selector(id)); {
		case !frame.Truthy() || kit.Measure(frame, "width") == 0:
		case kit.Measure(frame, "right") > kit.Measure(row, "right")+slack:
			after++
		case kit.Measure(frame, "left") < kit.Measure(row, "left")-slack:
			before++
		}
	}
	if before != m.before || after != m.after {
		m.before, m.after = before, after
		m.Update()
	}
}

func (m *more) move(app.Context, app.Event) {
	if m.after > 0 && m.after <= len(m.Shown) {
		scrollTo(m.Host, m.Shown[len(m.Shown)-m.after])
	} else if len(m.Shown) > 0 {
		scrollTo(m.Host, m.Shown[0])
	}
}
