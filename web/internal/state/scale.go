package state

import (
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/chart"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/form"
)

// ScaleField is one figure of the scale, as it is typed.
type ScaleField struct {
	// Key is the figure's name in the scenario's JSON.
	Key       string
	Label     messages.Text
	in        func(*scenario.Scale) **float64
	read      func(string) (float64, messages.Text)
	spell     func(float64) string
	mayBeZero bool
}

// ScaleFields lists the figures in the order of the form.
func ScaleFields() []ScaleField {
	days := numberReader("d", "day", "days", "日")
	return []ScaleField{
		{"bytes_per_day", messages.New("costview.bytes_per_day"), func(s *scenario.Scale) **float64 { return &s.BytesPerDay }, readBytes, spellBytes, false},
		{"days_kept", messages.New("costview.days_kept"), func(s *scenario.Scale) **float64 { return &s.DaysKept }, days, spellNumber, false},
		{"days_selected", messages.New("costview.days_selected"), func(s *scenario.Scale) **float64 { return &s.DaysSelected }, days, spellNumber, false},
		{"runs_per_day", messages.New("costview.runs_per_day"), func(s *scenario.Scale) **float64 { return &s.RunsPerDay }, numberReader("run", "runs", "回"), spellNumber, false},
		{"usd_per_tib", messages.New("costview.usd_per_tib"), func(s *scenario.Scale) **float64 { return &s.USDPerTiB }, readDollars, spellNumber, true},
	}
}

// Spell writes the field's figure in a scale, or nothing if it has none.
func (f ScaleField) Spell(scale scenario.Scale) string {
	if figure := *f.in(&scale); figure != nil {
		return f.spell(*figure)
	}
	return ""
}

// parse gives the figure that text means, which is nil for a blank, or why the scenario cannot take it.
func (f ScaleField) parse(text string, language messages.Language) (figure *float64, problem string) {
	if strings.TrimSpace(text) == "" {
		return nil, ""
	}
	number, unread := f.read(text)
	switch {
	case !unread.IsZero():
		return nil, unread.In(language)
	case number < 0 && f.mayBeZero:
		return nil, messages.New("costview.negative").In(language)
	case number <= 0 && !f.mayBeZero:
		return nil, messages.New("costview.not_positive").In(language)
	}
	var alone scenario.Scenario
	*f.in(&alone.Scale) = &number
	if refusal := alone.Validate(worker.OnPage(language)); refusal != nil {
		return nil, refusal.Message
	}
	return &number, ""
}

// TypeScale keeps a field's text. The scenario follows if it can be read, and otherwise keeps its last figure.
func (d *Document) TypeScale(field ScaleField, text string) {
	texts := map[string]string{}
	maps.Copy(texts, d.scaleTexts)
	texts[field.Key], d.scaleTexts = text, texts
	if figure, problem := field.parse(text, messages.English); problem == "" {
		*field.in(&d.Scenario.Scale) = figure
	}
}

// ScaleText is what a field shows, and why the scenario cannot take it, if so.
func (d *Document) ScaleText(field ScaleField, language messages.Language) (text, problem string) {
	text, typed := d.scaleTexts[field.Key]
	if !typed {
		return field.Spell(d.Scenario.Scale), ""
	}
	_, problem = field.parse(text, language)
	return text, problem
}

func (d *Document) hasUnreadScale() bool {
	return len(d.scaleTexts) > 0 && slices.ContainsFunc(ScaleFields(), func(field ScaleField) bool {
		_, problem := d.ScaleText(field, messages.English)
		return problem != ""
	})
}

// WhyNoCost explains a pane that has no Cost.
func WhyNoCost(pane scenario.Pane) messages.Text {
	warehouse := form.WarehouseOf(pane.Scenario)
	return chart.WhyNoCost(pane, warehouse.Name, warehouse.Cost)
}
