package scenario

// The verdicts of a Chosen.
const (
	// Keep says that the model is best as it is, and Rewrite that the first of the ranking is better.
	Keep    = "keep"
	Rewrite = "rewrite"
	// BuildTable says that nothing was proved to fit, and Unproved that rows cannot be run through the model.
	BuildTable = "table"
	Unproved   = "unproved"
)

// Chosen is a Choice among the model as it is and its rewrites, made on rows.
type Chosen struct {
	// Choice has the strategies that have been tried so far. The costs in its Table are those of the ranked models.
	Choice
	// Needs are what each strategy had to meet: the scenario's, and by default what the model survives as it is.
	Needs Needs `json:"needs"`
	// Pending are the IDs of the panes that have yet to be tried. Verdict and Message are empty while there are any.
	Pending []string `json:"pending,omitempty"`
	Verdict string   `json:"verdict"`
	Message string   `json:"message"`
	// Best is the rewritten model, with the verdict Rewrite.
	Best  *Switched `json:"best,omitempty"`
	Error *Error    `json:"error"`
}
