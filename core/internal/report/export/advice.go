package export

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/chart"
	"github.com/increlab/increlab/core/scenario"
)

// warningsOf leaves the notes to the playground, where they can be folded.
func (d *Document) warningsOf(p scenario.Pane) []figure.Block {
	warnings := figure.Note{Tone: figure.Warning, Title: d.say(messages.New("export.warnings"))}
	for _, f := range p.Findings {
		if f.Severity == scenario.Warning {
			warnings.Items = append(warnings.Items, d.say(messages.New("export.warning", "message", f.Message, "code", f.Code)))
		}
	}
	if len(warnings.Items) == 0 {
		return nil
	}
	return []figure.Block{warnings}
}

func (d *Document) assumptionsOf(p scenario.Pane) []figure.Block {
	if len(p.Assumptions) == 0 {
		return nil
	}
	return []figure.Block{figure.Note{Tone: figure.Warning, Title: d.say(messages.New("export.assumptions")), Items: []string{d.sentences(p.Assumptions)}}}
}

// sentences makes one paragraph of assumptions.
func (d *Document) sentences(assumptions []scenario.Assumption) string {
	texts := make([]string, len(assumptions))
	for i, assumption := range assumptions {
		texts[i] = assumption.Message
	}
	return strings.ReplaceAll(strings.Join(texts, " "), "。 ", "。")
}

func (d *Document) costOf(p scenario.Pane) []figure.Block {
	if p.Cost == nil {
		return nil
	}
	return []figure.Block{figure.Text{Muted: true, Text: d.say(messages.New("export.cost", "bill", bill(*p.Cost)))}}
}

func (d *Document) verdictOf(p scenario.Pane) []string {
	at := slices.IndexFunc(d.view.Verdicts, func(v scenario.PaneVerdict) bool { return v.ID == p.ID })
	if at < 0 {
		return nil
	}
	v := d.view.Verdicts[at]
	if v.Failed != "" {
		return []string{d.say(messages.New("export.verdict_failed"))}
	}
	counts := scenario.Verdict{Lost: v.Lost, Repeated: v.Repeated, Stale: v.Stale}
	return []string{d.say(messages.New("export.verdict", "summary", counts.Describe(d.language)))}
}

func bill(cost scenario.Cost) messages.Text {
	return messages.New("export.bill", "bytes", cost.Bytes(), "run", cost.USDPerRun.USD(), "month", cost.USDPerMonth.USD())
}

// costBasis says what the estimates rest on, as a reader has no other way to see the scale.
func (d *Document) costBasis(costing *scenario.Costing) []figure.Block {
	if costing == nil {
		return nil
	}
	scale := costing.Scale
	if slices.Contains([]*float64{scale.BytesPerDay, scale.DaysKept, scale.DaysSelected, scale.RunsPerDay, scale.USDPerTiB}, nil) {
		return nil
	}
	rounded := func(value *float64) string {
		const places = 100
		return strconv.FormatFloat(math.Round(*value*places)/places, 'f', -1, 64)
	}
	basis := figure.Note{Tone: figure.Quiet, Title: d.say(messages.New("export.cost_basis")), Items: []string{
		d.say(messages.New("export.scale", "bytes", chart.Size(*scale.BytesPerDay),
			"kept", rounded(scale.DaysKept), "selected", rounded(scale.DaysSelected), "runs", rounded(scale.RunsPerDay), "price", rounded(scale.USDPerTiB))),
		d.say(messages.New("export.full_refresh_bill", "bill", bill(costing.FullRefresh))),
	}}
	if len(costing.Assumptions) > 0 {
		basis.Items = append(basis.Items, d.sentences(costing.Assumptions))
	}
	return []figure.Block{basis}
}
