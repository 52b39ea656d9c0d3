package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// sharing holds the flags of link and export. One that is nil was not given, and leaves an input link's view alone.
type sharing struct {
	site         string
	panes, theme *string
	readOnly     *bool
}

func (s *sharing) declare(flags *flag.FlagSet) {
	flags.StringVar(&s.site, "site", "", "")
	flags.Func("panes", "", func(value string) error { s.panes = &value; return nil })
	flags.Func("theme", "", func(value string) error { s.theme = &value; return nil })
	flags.BoolFunc("read-only", "", func(value string) error {
		on, err := strconv.ParseBool(value)
		s.readOnly = &on
		return err
	})
}

// read gives what may be passed on of the verb's input, and lists that on standard error.
func (s *sharing) read(call *invocation) (scenario.Link, *scenario.Error) {
	link, failure := s.withFlags(call)
	if failure != nil {
		return link, failure
	}
	link.View.Verdicts = nil
	shared := core.Share(link, core.ShareOptions{Options: call.options()})
	if shared.Error != nil {
		return link, shared.Error
	}
	ctx, cancel := context.WithTimeout(context.Background(), verdictPatience)
	defer cancel()
	rows := freshVerdicts(ctx, shared.Link.Scenario, call.language)
	if shared.Link.View.Verdicts = rows.verdicts; len(rows.verdicts) > 0 {
		shared.Holds = append(shared.Holds, call.say(messages.New("holds.verdicts")))
	} else if !rows.problem.IsZero() {
		shared.Notes = append(shared.Notes, call.say(rows.problem))
	}
	fmt.Fprintln(call.err, "increlab:", call.say(messages.New("holds.title")))
	for _, line := range shared.Holds {
		fmt.Fprintln(call.err, "  -", line)
	}
	for _, note := range shared.Notes {
		fmt.Fprintln(call.err, "increlab:", note)
	}
	return shared.Link, nil
}

// withFlags gives the verb's input, with the flags applied to its view.
func (s *sharing) withFlags(call *invocation) (scenario.Link, *scenario.Error) {
	link, failure := call.readLink()
	if failure != nil {
		return link, failure
	}
	if without := call.withoutEnvironment(); without != nil {
		if link.Scenario = without.Scenario; without.Error != nil {
			return link, without.Error
		}
	}
	if s.readOnly != nil {
		link.View.ReadOnly = *s.readOnly
	}
	if s.theme != nil {
		if failure := call.checkChoice("--theme", *s.theme, []string{"light", "dark", "auto"}); failure != nil {
			return link, failure
		}
		link.View.Theme = strings.TrimPrefix(*s.theme, "auto")
	}
	found, err := warehouse.Find(link.Scenario.Adapter)
	if err != nil || s.panes == nil {
		return link, report.Error(err, call.language)
	}
	return link, call.pickPanes(&link.View, *s.panes, found)
}

func (call *invocation) pickPanes(view *scenario.View, list string, found warehouse.Warehouse) *scenario.Error {
	known := []string{"all"}
	for _, strategy := range found.Strategies() {
		known = append(known, strategy.ID)
	}
	view.Panes = nil
	for id := range strings.SplitSeq(list, ",") {
		id = strings.TrimSpace(id)
		if failure := call.checkChoice("--panes", id, known); failure != nil {
			return failure
		}
		view.Panes = append(view.Panes, id)
	}
	if !slices.Contains(view.Panes, view.Maximised) {
		view.Maximised = ""
	}
	if slices.Contains(view.Panes, "all") {
		view.Panes = nil
	}
	return nil
}

func (call *invocation) checkChoice(flag, value string, known []string) *scenario.Error {
	if slices.Contains(known, value) {
		return nil
	}
	problem := messages.New("command.bad_value", "flag", flag, "value", value, "known", strings.Join(known, ", "))
	return call.usageError(diag.Suggest(problem, value, known))
}

func linkVerb() verb {
	var share sharing
	var embed bool
	declare := func(flags *flag.FlagSet) {
		share.declare(flags)
		flags.BoolVar(&embed, "embed", false, "")
	}
	return verb{formats: textOrJSON, flags: declare, run: func(call *invocation) int {
		return call.finishWithURL(share.url(call, embed))
	}}
}

func (s *sharing) url(call *invocation, embed bool) (string, *scenario.Error) {
	site, problem := export.ParseSite(s.site)
	if !problem.IsZero() {
		return "", call.usageError(problem)
	}
	link, failure := s.read(call)
	if failure != nil {
		return "", failure
	}
	page := site.Playground()
	if embed {
		page = site.Embed()
	}
	// A .sql file has met no limit yet, and a link that will not open is better refused here.
	fragment := link.Fragment()
	if _, failure := scenario.ParseLink(fragment, call.language); failure != nil {
		return "", failure
	}
	return page + "#" + fragment, nil
}

func (call *invocation) finishWithURL(url string, failure *scenario.Error) int {
	return call.finish(map[string]any{"url": url, "error": failure}, failure, func() {
		if failure == nil {
			fmt.Fprintln(call.out, url)
		}
	})
}

func exportVerb() verb {
	var share sharing
	return verb{formats: []string{"markdown", "html", "svg"}, flags: share.declare, run: func(call *invocation) int {
		link, failure := share.read(call)
		result := scenario.Export{Error: failure}
		if failure == nil {
			result = core.Export(link, core.ExportOptions{Format: call.format, Site: share.site, Options: call.options()})
		}
		fmt.Fprint(call.out, result.Text)
		return call.finish(result, result.Error, nil)
	}}
}
