package export

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// Choose shows the ranking on rows, or without one, which strategies fit the scenario's needs by how they work. Then it has their table.
func (d *Document) Choose(chosen *scenario.Chosen) (Piece, *scenario.Error) {
	piece, choice := Piece{Title: d.say(messages.New("piece.choose_title", "name", d.name()))}, d.comparison.Choice
	if choice == nil {
		return d.failedModel(piece)
	}
	needs, advice, onRows := d.scenario.Needs, choice.Advice, false
	var blocks []figure.Block
	head := []figure.Block{figure.Heading{Text: d.say(messages.New("choice.untried"))}, d.remark(messages.New("piece.untried"))}
	if chosen != nil && chosen.Error != nil {
		blocks = append(blocks, d.errorNote(messages.New("rowsview.problem"), chosen.Error))
	} else if chosen != nil {
		blocks, advice = append(blocks, figure.Note{Tone: figure.Changed, Title: chosen.Message}), cmp.Or(chosen.Advice, advice)
		if onRows = chosen.Verdict != scenario.Unproved; onRows {
			choice, needs, advice = &chosen.Choice, chosen.Needs, chosen.Advice
			head = []figure.Block{figure.Heading{Text: d.say(messages.New("choice.fits"))}, d.remark(messages.New("choice.order"))}
		}
	}
	blocks = append(blocks, d.answers(needs))
	if advice != "" {
		blocks = append(blocks, figure.Note{Tone: figure.Warning, Items: []string{advice}})
	}
	if fitting := d.fitting(choice.Ranking, onRows); len(fitting) > 0 {
		blocks = slices.Concat(blocks, head, fitting)
	}
	var ruledOut []figure.Block
	for _, pane := range d.picked() {
		if at := slices.IndexFunc(choice.RuledOut, func(out scenario.RuledOut) bool { return out.ID == pane.ID }); at >= 0 {
			ruledOut = append(ruledOut, reasonsNote(pane, figure.Bad, choice.RuledOut[at].Reasons))
		}
	}
	if len(ruledOut) > 0 {
		blocks = slices.Concat(blocks, []figure.Block{figure.Heading{Text: d.say(messages.New("choice.ruled_out"))}}, ruledOut)
	}
	piece.Blocks = slices.Concat(blocks, []figure.Block{d.strategyTable(choice), d.remark(messages.New("choice.table_hint"))})
	return piece, nil
}

// fitting lists the picked strategies of a ranking. Only one on rows gives them places.
func (d *Document) fitting(ranking []scenario.Ranked, onRows bool) (notes []figure.Block) {
	for _, ranked := range ranking {
		pane := present.ChosenPane(d.picked(), ranked.ID)
		if pane == nil {
			continue
		}
		note := reasonsNote(*pane, figure.Plain, append([]scenario.Reason{ranked.Reason}, ranked.Caveats...))
		if onRows {
			note.Title = strconv.Itoa(ranked.Rank) + ". " + note.Title
		}
		if onRows && ranked.Rank == 1 {
			note.Tone, note.Title = figure.Good, d.labelled(note.Title, d.say(messages.New("choice.best")))
		}
		notes = append(notes, note)
	}
	return notes
}

func reasonsNote(pane scenario.Pane, tone figure.Tone, reasons []scenario.Reason) figure.Note {
	note := figure.Note{Tone: tone, Title: present.Title(pane)}
	for _, reason := range reasons {
		note.Items = append(note.Items, reason.Message)
	}
	return note
}

// answers are the needs that the lists go by.
func (d *Document) answers(needs scenario.Needs) figure.Note {
	note := figure.Note{Tone: figure.Quiet, Title: d.say(messages.New("choice.questions"))}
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
