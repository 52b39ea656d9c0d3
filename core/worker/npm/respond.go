// Package npm answers the npm package's verbs, in JSON.
// It is no API: it lies outside internal only so that the WebAssembly entry can import it.
package npm

import (
	"bytes"
	"encoding/json"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Server keeps from one call to the next what it has parsed. The zero value is ready to use, one call at a time.
type Server struct{ cache analysis.Cache }

// Respond takes a scenario and gives what the command prints: a JSON object, whatever goes wrong.
func (n *Server) Respond(verb string, input []byte, language messages.Language) (response []byte) {
	defer report.OnBug(language, func(bug *scenario.Error) { response = encode(failed(bug.Code, bug.Message)) })
	options := core.Options{Language: language}
	s, failure := scenario.Parse(input, language)
	var result any
	switch verb {
	case "compile":
		result = unless(failure, scenario.Compiled{Error: failure}, core.Compile, s, options)
	case "plan":
		result = unless(failure, scenario.Plan{Steps: []scenario.Step{}, Error: failure}, core.Plan, s, options)
	case "compare":
		result = unless(failure, scenario.Comparison{Panes: []scenario.Pane{}, Error: failure}, n.compare, s, options)
	case "check":
		result = unless(failure, scenario.Checked{Findings: []scenario.Finding{}, Error: failure}, core.Check, s, options)
	default:
		result = failed(diag.Usage, messages.New("command.unknown_verb", "verb", verb).In(language))
	}
	return encode(result)
}

// compare is core.Compare for a scenario that Parse has found valid.
func (n *Server) compare(s scenario.Scenario, options core.Options) (result scenario.Comparison) {
	defer report.OnBug(options.Language, func(bug *scenario.Error) { result = scenario.Comparison{Panes: []scenario.Pane{}, Error: bug} })
	return report.Compare(&n.cache, s, options.Language)
}

// unless runs a verb, unless its scenario could not be read.
func unless[Result any](failure *scenario.Error, refusal Result, verb func(scenario.Scenario, core.Options) Result, s scenario.Scenario, options core.Options) Result {
	if failure != nil {
		return refusal
	}
	return verb(s, options)
}

func failed(code, message string) any {
	return map[string]*scenario.Error{"error": {Code: code, Message: message}}
}

func encode(result any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		return encode(failed(diag.Unsupported, err.Error()))
	}
	return out.Bytes()
}
