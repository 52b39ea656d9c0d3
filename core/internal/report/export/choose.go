package export

import (
	"slices"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// Choose shows which strategies fit the scenario's needs by how they work, and their table. No rows are run, so nothing is ranked.
func (d *Document) Choose() (Piece, *scenario.Error) {
	piece, choice := Piece{Title: d.say(messages.New("piece.choose_title", "name", d.name()))}, d.comparison.Choice
	if choice == nil {
		return d.failedModel(piece)
	}
	var fitting, ruledOut []figure.Block
	picked := d.picked()
	for _, ranked := range choice.Ranking {
		if pane := present.ChosenPane(picked, ranked.ID); pane != nil {
			fitting = append(fitting, reasonsNote(*pane, figure.Plain, append([]scenario.Reason{ranked.Reason}, ranked.Caveats...)))
		}
	}
	for _, pane := range picked {
		if at := slices.IndexFunc(choice.RuledOut, func(out scenario.RuledOut) bool { return out.ID == pane.ID }); at >= 0 {
			ruledOut = append(ruledOut, reasonsNote(pane, figure.Bad, choice.RuledOut[at].Reasons))
		}
	}
	blocks := []figure.Block{d.answers()}
	if choice.Advice != "" {
		blocks = append(blocks, figure.Note{Tone: figure.Warning, Items: []string{choice.Advice}})
	}
	if len(fitting) > 0 {
		blocks = slices.Concat(blocks, []figure.Block{figure.Heading{Text: d.say(messages.New("choice.untried"))}, d.remark(messages.New("piece.untried"))}, fitting)
	}
	if len(ruledOut) > 0 {
		blocks = slices.Concat(blocks, []figure.Block{figure.Heading{Text: d.say(messages.New("choice.ruled_out"))}}, ruledOut)
	}
	piece.Blocks = slices.Concat(blocks, []figure.Block{d.strategyTable(), d.remark(messages.New("choice.table_hint"))})
	return piece, nil
}

func reasonsNote(pane scenario.Pane, tone figure.Tone, reasons []scenario.Reason) figure.Note {
	note := figure.Note{Tone: tone, Title: present.Title(pane)}
	for _, reason := range reasons {
		note.Items = append(note.Items, reason.Message)
	}
	return note
}

// answers are the needs that the lists go by.
func (d *Document) answers() figure.Note {
	note := figure.Note{Tone: figure.Quiet, Title: d.say(messages.New("choice.questions"))}
	needs := d.scenario.Needs
	add := func(name string, answer messages.Text) {
		note.Items = append(note.Items, d.say(messages.New("choice.ask_"+name))+" "+d.say(answer))
	}
	whether := map[bool]messages.Text{true: messages.New("choice.yes"), false: messages.New("choice.no")}
	add("updates", whether[needs.Updates || needs.Moves])
	add("moves", whether[needs.Moves])
	add("deletes", whether[needs.Deletes])
	add("late", present.Lateness(needs.LateDays))
	add("reruns", whether[needs.Reruns])
	add("backfills", whether[needs.Backfills])
	return note
}
