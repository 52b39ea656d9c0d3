package scenario

// Compiled is the model's SELECT, as "dbt compile" gives it.
type Compiled struct {
	Compiled string `json:"compiled"`
	Error    *Error `json:"error"`
}

// Plan is what dbt sends to the warehouse. Steps sent before an error are kept.
type Plan struct {
	Steps []Step `json:"steps"`
	// Assumptions list what would change dbt's jobs and is not shown, such as grants.
	Assumptions []Assumption `json:"assumptions,omitempty"`
	Error       *Error       `json:"error"`
}

// Comparison is the model under every strategy of its warehouse.
type Comparison struct {
	Panes []Pane `json:"panes"`
	// Config is the config in force: YAML, config() and override, merged.
	Config Object `json:"config,omitempty"`
	// ConfigOrigins says where each key of Config was set: "config", "model" or "override".
	ConfigOrigins map[string]string `json:"config_origins,omitempty"`
	// ConfigPlaces says where each key of Config was written, with its value. A key that the override sets has no place.
	ConfigPlaces map[string]Place `json:"config_places,omitempty"`
	// ConfigBeaten has the place of each key of the YAML that has no effect, as config() sets it too.
	ConfigBeaten map[string]Place `json:"config_beaten,omitempty"`
	// SourceMaps holds each distinct map of the panes' SELECTs once.
	SourceMaps []SourceMap `json:"source_maps,omitempty"`
	// Columns is what the model returns, given or inferred; empty when unknown.
	Columns []Column `json:"columns,omitempty"`
	// Inputs lists every ref and source that the model reads, whether the scenario lists it or not.
	// In place of an ephemeral model whose file is given, it has what that reads, and Inlined has the model.
	Inputs  []Input `json:"inputs,omitempty"`
	Inlined []Input `json:"inlined,omitempty"`
	// Missing lists, once each, what the panes have placeholders for.
	Missing []Missing `json:"missing,omitempty"`
	// Served has an entry for each of the scenario's answers: the query that took it by position, or "". It is nil if none did.
	Served []string `json:"served,omitempty"`
	// Costing is nil where the warehouse has no cost model.
	Costing *Costing `json:"costing,omitempty"`
	// Choice is nil when there are no panes.
	Choice *Choice `json:"choice,omitempty"`
	// Error is set, and Panes empty, when no pane can be planned: the scenario, its YAML or its Jinja is broken.
	// It is set beside the panes when dbt would refuse the model's own strategy and that has no pane.
	Error *Error `json:"error"`
}

// SourceMap has an entry for each line of a SpanModel that is not blank: the first and the last line of the model that wrote it.
type SourceMap [][2]int

// Pane is the model under one strategy.
type Pane struct {
	ID string `json:"id"`
	// Title is dbt's name for the strategy, and Variant a few words on this form of it.
	Title   string `json:"title"`
	Variant string `json:"variant"`
	// Own marks the pane of the model's own config.
	Own bool `json:"own"`
	// Scenario is the user's, plus this strategy's override and whatever was assumed.
	// Its Adapter differs from the user's when the strategy is shown on another warehouse.
	Scenario Scenario `json:"scenario"`
	Steps    []Step   `json:"steps"`
	Error    *Error   `json:"error"`
	// Refusal is set when the adapter has no strategy of this name. It says what the pane shows instead.
	Refusal *Error `json:"refusal"`
	// Batches counts microbatch's batches. Past ten, Steps holds only the first batch and the last.
	Batches     int          `json:"batches"`
	Assumptions []Assumption `json:"assumptions"`
	Findings    []Finding    `json:"findings"`
	// Cost is nil where the pane's warehouse has no cost model, or its plan failed.
	Cost *Cost `json:"cost"`
	// StepMaps has each step's index among the comparison's SourceMaps, or -1 if the step does not hold the SELECT.
	StepMaps []int `json:"step_maps,omitempty"`
	// ByHand is set when writing this pane's config into the model would put today's value in place of the user's Jinja.
	ByHand *ByHand `json:"by_hand,omitempty"`
}

// ByHand names the config keys that only the user can write, and says what to write.
type ByHand struct {
	Keys    []string `json:"keys"`
	Message string   `json:"message"`
}

// Assumption is something that a pane needed and the scenario did not say.
type Assumption struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Key is the config key that was assumed, if it was one; the pane's override has the value.
	Key string `json:"key,omitempty"`
	// Name is the macro, var or input that the assumption concerns, if any.
	Name string `json:"name,omitempty"`
}

// Step is one job (Kind "sql") or one API call (Kind "api").
type Step struct {
	Kind string `json:"kind"`
	// SQL is the whole, runnable text. It may be a script.
	SQL         string `json:"sql,omitempty"`
	Call        string `json:"call,omitempty"`
	Relation    string `json:"relation,omitempty"`
	Source      string `json:"source,omitempty"`
	Destination string `json:"destination,omitempty"`
	// Where picks the partitions of Relation that the call acts on.
	Where string `json:"where,omitempty"`
	// Action names what the step does, such as "create_table", "merge" or "copy_partition".
	Action string `json:"action"`
	// Account says the same in one plain sentence.
	Account string `json:"account"`
	// Batch is the id of the microbatch batch that the step belongs to, such as "20250623".
	Batch string `json:"batch,omitempty"`
	// Keys are the config keys that bring an API call about.
	Keys []string `json:"keys,omitempty"`
	// Spans say where the parts of SQL came from. They nest, and are ordered by Start, outer first.
	Spans []Span `json:"spans,omitempty"`
}

// Span is a part of a step's SQL. Start and End are UTF-8 byte offsets.
type Span struct {
	Start int      `json:"start"`
	End   int      `json:"end"`
	Kind  SpanKind `json:"kind"`
	// Name is the statement's action, the clause's id, the config key, the input, or the unknown name.
	Name string `json:"name,omitempty"`
	// Keys are the config keys that bring a statement, a clause or a filter about, by their value or by their absence.
	Keys []string `json:"keys,omitempty"`
}

// SpanKind says what a Span marks. Later releases may add kinds.
type SpanKind string

// The kinds of span.
const (
	// SpanStatement is one statement of a script.
	SpanStatement SpanKind = "statement"
	// SpanModel is the model's compiled SELECT.
	SpanModel SpanKind = "model"
	// SpanFilter is a filter that microbatch put around an input, inside the model's SELECT.
	SpanFilter SpanKind = "filter"
	// SpanConfig is text that a config key caused.
	SpanConfig SpanKind = "config"
	// SpanClause is a clause of dbt's own that deserves an explanation.
	SpanClause SpanKind = "clause"
	// SpanPlaceholder stands for something unknown. It is not what dbt would send.
	SpanPlaceholder SpanKind = "placeholder"
)

// Error is a refusal: dbt's, a limit's, or of a malformed scenario.
type Error struct {
	// Code is stable; Message is for people.
	Code    string `json:"code"`
	Message string `json:"message"`
	// File is the text that Line and Column point into: "model", "macros", "config" or "scenario".
	File string `json:"file,omitempty"`
	// Line and Column count from 1, in Unicode code points. The end is exclusive. Zero means no position.
	Line      int `json:"line,omitempty"`
	Column    int `json:"column,omitempty"`
	EndLine   int `json:"end_line,omitempty"`
	EndColumn int `json:"end_column,omitempty"`
}

func (e *Error) Error() string { return e.Message }
