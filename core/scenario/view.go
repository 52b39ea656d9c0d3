package scenario

// Link is what a link to the playground carries.
type Link struct {
	Scenario Scenario `json:"scenario"`
	View     View     `json:"view,omitzero"`
}

// View says how a scenario is shown. Every field is optional.
type View struct {
	// Lang is "en" or "ja"; the default follows the browser.
	Lang string `json:"lang,omitempty"`
	// Panes lists the IDs of the panes to show; the default is all.
	Panes []string `json:"panes,omitempty"`
	// Theme is "light" or "dark"; the default follows the system.
	Theme string `json:"theme,omitempty"`
	// ReadOnly keeps an embed's editor from being typed in.
	ReadOnly bool `json:"read_only,omitempty"`
	// Unfolded lists the panes in which the model's SELECT is spelled out.
	Unfolded []string `json:"unfolded,omitempty"`
	// Maximised is the pane that has all the room, if one does.
	Maximised string `json:"maximised,omitempty"`
	// Rows opens the panes on their rows rather than on their SQL.
	Rows bool `json:"rows,omitempty"`
	// Show opens a view that takes the place of the panes: "probe", "cost", "choose" or "across". It beats Rows.
	Show string `json:"show,omitempty"`
	// Strategy is the one that "across" shows on every warehouse; the default is the model's own.
	Strategy string `json:"strategy,omitempty"`
	// Diff opens the diff view, and beats Rows and Show.
	Diff *Diff `json:"diff,omitempty"`
	// Pane is the pane in view: the one that a narrow screen shows, or under "across" the warehouse's, such as "on_snowflake".
	Pane string `json:"pane,omitempty"`
	// Statement keeps only the statements with that action, such as "merge".
	Statement string `json:"statement,omitempty"`
	// Bare makes an embed or an export of the piece alone, without the model and what surrounds it.
	Bare bool `json:"bare,omitempty"`
	// Run is the run whose rows show, from 1. Step is the statement of Pane's run after which they show, from 1.
	Run  int `json:"run,omitempty"`
	Step int `json:"step,omitempty"`
	// Event opens that event's verdict under "probe", for Pane or else the model's own.
	Event string `json:"event,omitempty"`
	// Table opens "across" on the table of which warehouse has what.
	Table bool `json:"table,omitempty"`
	// Tried runs rows under "across", for each warehouse's verdict, and under "choose", for the ranking.
	Tried bool `json:"tried,omitempty"`
	// Unit is "bytes" for a cost in bytes rather than dollars.
	Unit string `json:"unit,omitempty"`
	// Proof says that the scenario was written to show where one strategy fails, so that it is no test of the others.
	Proof Proof `json:"proof,omitzero"`
	// Verdicts are those of the scenario when the link was made, if its rows had been run.
	Verdicts []PaneVerdict `json:"verdicts,omitempty"`
}

// Proof names a Failure's pane, and the code of its Reason. Readers word it from those.
type Proof struct {
	Pane   string `json:"pane"`
	Reason string `json:"reason,omitempty"`
}

// Export is a comparison in a form for a blog or for docs.
type Export struct {
	Text string `json:"text"`
	// Characters counts those of Text. Width and Height are a picture's, in pixels.
	Characters int    `json:"characters,omitempty"`
	Width      int    `json:"width,omitempty"`
	Height     int    `json:"height,omitempty"`
	Error      *Error `json:"error"`
}

// Shared is a link that holds only what its SQL needs.
type Shared struct {
	Link Link `json:"link,omitzero"`
	// Holds lists what is in the link. Notes tell of anything that it lacks and the model may need.
	Holds []string `json:"holds"`
	Notes []string `json:"notes,omitempty"`
	Error *Error   `json:"error"`
}
