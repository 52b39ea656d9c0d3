package scenario

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/messages"
)

const (
	linkVersion = "1"
	digits      = "0123456789"
	base64URL   = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" + digits + "-_"
)

// Fragment is what follows the "#" of a link to the playground: "v1=" and the link's JSON, deflated, in base64url.
// It is empty if the scenario holds a value that JSON cannot, which Validate reports.
func (l Link) Fragment() string { return l.FragmentWithStill(nil) }

// FragmentWithStill is Fragment, with the JSON that an embed shows while it loads. ParseLink passes over that.
// It is left out where it would take the link past its limit.
func (l Link) FragmentWithStill(still []byte) string {
	document, err := plainjson.Marshal(l)
	if err != nil {
		return ""
	}
	if key := []byte(`,"still":`); len(still) > 0 && len(document)+len(key)+len(still) <= maxBytes {
		document = slices.Insert(document, bytes.LastIndexByte(document, '}'), slices.Concat(key, still)...)
	}
	payload := pack(document, false)
	// Chats and issue trackers leave a last "_" out of a link that they find in text.
	if strings.HasSuffix(payload, "_") {
		payload = pack(document, true)
	}
	return "v" + linkVersion + "=" + payload
}

// pack deflates and encodes a document. A flush adds an empty block, and so changes the last characters.
func pack(document []byte, flush bool) string {
	// None of these can fail: the level is known, and the writer is a buffer.
	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = deflater.Write(document)
	if flush {
		_ = deflater.Flush()
	}
	_ = deflater.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// ParseLink reads a link to the playground, given as a whole URL or as its fragment, with or without the "#".
// The error's code is "limit_exceeded" for a link that is too large, and otherwise "invalid_scenario".
func ParseLink(text string, language messages.Language) (Link, *Error) {
	var link Link
	document, p := unpack(text)
	if p == nil {
		p = link.read(document)
	}
	if p != nil {
		return Link{}, p.in(language)
	}
	return link, nil
}

// UnmarshalJSON reads a view, and ignores every key and value that it does not know: a later release may add some.
func (v *View) UnmarshalJSON(data []byte) error {
	*v = View{}
	if !json.Valid(data) {
		return errors.New("scenario: a view is not valid JSON")
	}
	_ = v.read(wholeOf(data)) // Only a link is refused for its pinned scenario.
	return nil
}

func (v *View) read(whole fragment) (p *problem) {
	for key, value := range whole.children() {
		switch key {
		case "diff":
			v.Diff, p = value.diff()
		case "lang":
			v.Lang = value.oneOf("en", "ja")
		case "theme":
			v.Theme = value.oneOf("light", "dark")
		case "show":
			v.Show = value.oneOf("probe", "cost", "choose", "across")
		case "strategy":
			v.Strategy = value.name()
		case "panes":
			v.Panes = value.names()
		case "unfolded":
			v.Unfolded = value.names()
		case "maximised":
			v.Maximised = value.name()
		case "read_only":
			v.ReadOnly = string(value.text) == "true"
		case "rows":
			v.Rows = string(value.text) == "true"
		case "pane":
			v.Pane = value.name()
		case "statement":
			v.Statement = value.name()
		case "bare":
			v.Bare = string(value.text) == "true"
		case "run":
			v.Run = value.ordinal()
		case "step":
			v.Step = value.ordinal()
		case "event":
			v.Event = value.name()
		case "table":
			v.Table = string(value.text) == "true"
		case "tried":
			v.Tried = string(value.text) == "true"
		case "unit":
			v.Unit = value.oneOf("bytes")
		case "proof":
			if json.Unmarshal(value.text, &v.Proof) != nil || v.Proof.Pane == "" {
				v.Proof = Proof{}
			}
		case "verdicts":
			if json.Unmarshal(value.text, &v.Verdicts) != nil {
				v.Verdicts = nil
			}
		}
	}
	return p
}

func (f fragment) name() (name string) {
	if json.Unmarshal(f.text, &name) != nil {
		return ""
	}
	return name
}

func (f fragment) ordinal() int {
	number, err := strconv.Atoi(string(f.text))
	if err != nil {
		return 0
	}
	return max(number, 0)
}

func (f fragment) oneOf(known ...string) string {
	if name := f.name(); slices.Contains(known, name) {
		return name
	}
	return ""
}

func (f fragment) names() (names []string) {
	if !f.isList() {
		return nil
	}
	for _, item := range f.children() {
		if name := item.name(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (l *Link) read(document []byte) *problem {
	if !json.Valid(document) {
		if p := checkNesting(document); p != nil {
			return p
		}
		return damagedLink()
	}
	whole := wholeOf(document)
	inside, ok := whole.child("scenario")
	if !ok || !utf8.Valid(document) {
		return damagedLink()
	}
	if p := l.Scenario.read(inside.text); p != nil {
		return p
	}
	if view, ok := whole.child("view"); ok {
		return l.View.read(view)
	}
	return nil
}

// unpack finds the JSON in a link.
func unpack(text string) ([]byte, *problem) {
	if _, fragment, found := strings.Cut(text, "#"); found {
		text = fragment
	} else if at := strings.LastIndex(text, "%23"); at >= 0 {
		text = text[at+len("%23"):]
	}
	// Mail and terminals wrap long lines.
	text = strings.Join(strings.FieldsFunc(unescape(text), isBlank), "")
	name, payload, assigned := strings.Cut(text, "=")
	version, versioned := strings.CutPrefix(name, "v")
	switch {
	case name == "v"+linkVersion:
		return inflate(payload)
	case assigned && versioned && strings.Trim(version, digits) == "" && strings.TrimLeft(version, "0") > linkVersion:
		return nil, invalid(nil, messages.New("link.newer_version", "version", excerpt(version), "known", linkVersion))
	}
	return nil, invalid(nil, messages.New("link.missing"))
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }

// unescape undoes percent-encoding, and leaves a stray "%" as it is.
func unescape(text string) string {
	var out strings.Builder
	for at := 0; at < len(text); at++ {
		c := text[at]
		if c == '%' && at+2 < len(text) {
			if code, err := strconv.ParseUint(text[at+1:at+3], 16, 8); err == nil {
				c, at = byte(code), at+2
			}
		}
		out.WriteByte(c)
	}
	return out.String()
}

// inflate reads as far as the payload is base64url, so padding and a sentence's full stop after it do no harm.
func inflate(payload string) ([]byte, *problem) {
	rest := strings.TrimLeft(payload, base64URL)
	payload = payload[:len(payload)-len(rest)]
	if len(payload)%4 == 1 {
		payload = payload[:len(payload)-1] // One character is less than a byte.
	}
	inflater := flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload)))
	document, err := io.ReadAll(io.LimitReader(inflater, maxBytes+1))
	switch {
	case len(document) > maxBytes:
		return nil, &problem{code: diag.LimitExceeded, message: messages.New("link.too_large", "limit", maxMegabytes)}
	case err == nil:
		return document, nil
	case errors.Is(err, io.ErrUnexpectedEOF) && !strings.ContainsAny(rest, base64URL) && startsObject(document):
		return nil, invalid(nil, messages.New("link.cut_off"))
	}
	return nil, damagedLink()
}

// startsObject reports whether more text could make a JSON object of data.
func startsObject(data []byte) bool {
	if whole := wholeOf(data); len(whole.text) > 0 && !whole.isObject() {
		return false
	}
	_, broken := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)))
	return !broken
}

func damagedLink() *problem { return invalid(nil, messages.New("link.damaged")) }
