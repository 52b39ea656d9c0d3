package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report/export"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// sharing holds the flags of link and export.
type sharing struct {
	site string
	view viewFlags
}

func newSharing() *sharing { return &sharing{view: viewFlags{}} }

func (s *sharing) declare(flags *flag.FlagSet) {
	flags.StringVar(&s.site, "site", "", "")
	s.view.declare(flags)
}

// passOn gives what may be passed on of a link, with fresh verdicts.
func (call *invocation) passOn(link scenario.Link) scenario.Shared {
	link.View.Verdicts = nil
	shared := core.Share(link, core.ShareOptions{Options: call.options()})
	if shared.Error != nil {
		return shared
	}
	ctx, cancel := context.WithTimeout(context.Background(), verdictPatience)
	defer cancel()
	rows := freshVerdicts(ctx, shared.Link.Scenario, call.language)
	if shared.Link.View.Verdicts = rows.verdicts; len(rows.verdicts) > 0 {
		shared.Holds = append(shared.Holds, call.say(messages.New("holds.verdicts")))
	} else if !rows.problem.IsZero() {
		shared.Notes = append(shared.Notes, call.say(rows.problem))
	}
	return shared
}

// tellHolds says what a link gives away. It is for once there is a link.
func (call *invocation) tellHolds(shared scenario.Shared) {
	fmt.Fprintln(call.err, "increlab:", call.say(messages.New("holds.title")))
	for _, line := range shared.Holds {
		fmt.Fprintln(call.err, "  -", line)
	}
	for _, note := range shared.Notes {
		fmt.Fprintln(call.err, "increlab:", note)
	}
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
	failure = s.view.apply(call, &link)
	return link, failure
}

func (call *invocation) checkChoice(flag, value string, known []string) *scenario.Error {
	if slices.Contains(known, value) {
		return nil
	}
	problem := messages.New("command.bad_value", "flag", flag, "value", value, "known", strings.Join(known, ", "))
	return call.usageError(diag.Suggest(problem, value, known))
}

func linkVerb() verb {
	share := newSharing()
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
	link, failure := s.withFlags(call)
	if failure != nil {
		return "", failure
	}
	shared := call.passOn(link)
	if link = shared.Link; shared.Error != nil {
		return "", shared.Error
	}
	// A .sql file has met no limit yet, and a link that will not open is better refused here.
	fragment := link.Fragment()
	if _, failure := scenario.ParseLink(fragment, call.language); failure != nil {
		return "", failure
	}
	call.tellHolds(shared)
	if embed {
		// Where there is no engine, the embed does without a still of its rows.
		if stilled := call.exportOf(link, core.ExportOptions{Format: "embed", Site: s.site, Options: call.options()}); stilled.Error == nil {
			return stilled.Text, nil
		}
		return site.Embed() + "#" + fragment, nil
	}
	return site.Playground() + "#" + fragment, nil
}

func (call *invocation) finishWithURL(url string, failure *scenario.Error) int {
	return call.finish(map[string]any{"url": url, "error": failure}, failure, func() {
		if failure == nil {
			fmt.Fprintln(call.out, url)
		}
	})
}
