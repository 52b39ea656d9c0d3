package main

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/scenario"
)

const (
	homePage = "https://github.com/increlab/increlab"
	docsURL  = homePage + "/blob/main/docs/"
)

type object = map[string]any

// sarifText keeps brackets in users' text from being read as a link, and braces as a placeholder.
var sarifText = strings.NewReplacer("](", "] (", "{", "{{", "}", "}}")

// sarifOf is a SARIF 2.1.0 log of one run.
func sarifOf(found []diagnostic, failure *scenario.Error) object {
	var codes []string
	rules, results, seen := []object{}, []object{}, map[string]int{}
	for _, d := range found {
		if !slices.Contains(codes, d.code) {
			codes = append(codes, d.code)
			rules = append(rules, object{
				"id": d.code, "shortDescription": object{"text": d.title},
				"helpUri": docsURL + d.help, "help": object{"text": d.title + ": " + docsURL + d.help},
			})
		}
		// It has no line and no wording, so that an alert stays the same one through edits.
		identity := d.path + "\x00" + d.code
		seen[identity]++
		result := object{
			"ruleId": d.code, "ruleIndex": slices.Index(codes, d.code), "level": d.severity, "message": sarifMessage(d.message),
			"partialFingerprints": object{"increlab/v1": fmt.Sprintf("%.16x:%d", sha256.Sum256([]byte(identity)), seen[identity])},
		}
		if d.path != "" {
			result["locations"] = []object{sarifLocation(d)}
		}
		results = append(results, result)
	}
	invocation := object{"executionSuccessful": failure == nil}
	run := object{
		"tool":       object{"driver": object{"name": "increlab", "semanticVersion": version, "informationUri": homePage, "rules": rules}},
		"columnKind": "unicodeCodePoints", "invocations": []object{invocation},
	}
	// An empty list of results would say that all is well.
	if failure == nil {
		run["results"] = results
	} else {
		invocation["toolExecutionNotifications"] = []object{{"level": errorSeverity, "message": sarifMessage(failure.Message)}}
	}
	return object{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": []object{run}}
}

func sarifMessage(text string) object { return object{"text": sarifText.Replace(text)} }

func sarifLocation(d diagnostic) object {
	region := object{"startLine": d.Line, "startColumn": d.Column}
	if d.EndLine > 0 {
		region["endLine"], region["endColumn"] = d.EndLine, d.EndColumn
	}
	uri := url.URL{Path: d.path}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": region}}
}
