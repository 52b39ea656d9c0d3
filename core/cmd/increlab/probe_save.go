package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// regressionTest is a witness, as a scenario whose runs expect their tables.
type regressionTest struct {
	event    scenario.Event
	scenario scenario.Scenario
	failure  *scenario.Error
}

// unfitForAFileName keeps a scenario's name, which anyone may have written, within the folder.
var unfitForAFileName = lazy.Regexp(`[^\pL\pN_+-]+`)

func (t regressionTest) fileName(model string) string {
	return unfitForAFileName().ReplaceAllString(cmp.Or(model, scenario.DefaultName), "_") + "-" + string(t.event) + ".json"
}

// save writes the models' tests, tells of each on standard error, and returns an exit status.
func (p *probing) save(models []probedModel) (status int) {
	for _, model := range models {
		for _, test := range model.tests {
			path := filepath.Join(p.folder, test.fileName(model.Name))
			outcome := messages.New("probecommand.saved", "file", path)
			if err := test.write(path); errors.Is(err, fs.ErrExist) {
				outcome, status = messages.New("probecommand.exists", "file", path), exitRefused
			} else if err != nil {
				outcome, status = messages.New("probecommand.cannot_save", "file", path, "problem", withoutPath(err)), exitRefused
			}
			fmt.Fprintln(p.err, "increlab:", p.say(outcome))
		}
	}
	if p.folder != "" && !slices.ContainsFunc(models, func(model probedModel) bool { return len(model.tests) > 0 }) {
		fmt.Fprintln(p.err, "increlab:", p.say(messages.New("probecommand.nothing_to_save")))
	}
	return status
}

// write replaces no file, as a saved test may have the user's mended model in it.
func (t regressionTest) write(path string) error {
	if t.failure != nil {
		return errors.New(t.failure.Message)
	}
	text, err := indentedJSON(t.scenario)
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	if there, err := os.ReadFile(path); err == nil && bytes.Equal(there, text) {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}
