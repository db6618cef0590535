package gate

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const home = "https://github.com/rbacdoctor/kubectl-rbacdoctor"

// These are the parts of SARIF 2.1.0 that a report fills.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		AutomationDetails struct {
			ID string `json:"id"`
		} `json:"automationDetails,omitzero"`
		Invocations []sarifInvocation `json:"invocations"`
		// Results is absent from a run that failed. An empty list would say that nothing is wrong.
		Results []sarifResult `json:"results,omitzero"`
	}
	sarifDriver struct {
		Name           string      `json:"name"`
		Version        string      `json:"version"`
		InformationURI string      `json:"informationUri"`
		Rules          []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               report.Code `json:"id"`
		ShortDescription sarifText   `json:"shortDescription"`
		HelpURI          string      `json:"helpUri"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID       report.Code       `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation,omitzero"`
		Logical []sarifName `json:"logicalLocations,omitempty"`
	}
	sarifName struct {
		Name string `json:"fullyQualifiedName"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// SARIF returns a log with a run for each cluster. Files below workDir are named relative to it, as a repository has them.
func SARIF(list *report.List, version, workDir string) ([]byte, error) {
	log := sarifLog{Schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", Version: "2.1.0"}
	for _, r := range list.Items {
		run := newRun(version, r.Cluster.Context)
		run.Invocations, run.Results = []sarifInvocation{invocationOf(r)}, []sarifResult{}
		for i := range r.Findings {
			run.Results = append(run.Results, resultOf(&r.Findings[i], workDir))
		}
		for _, code := range report.Codes() {
			if slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Code == code }) {
				rule := sarifRule{ID: code, ShortDescription: sarifText{strings.ReplaceAll(string(code), "-", " ")}, HelpURI: home + "/blob/main/docs/findings.md#" + string(code)}
				run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule)
			}
		}
		log.Runs = append(log.Runs, run)
	}
	for _, failure := range list.Errors {
		run := newRun(version, failure.Context)
		run.Invocations = []sarifInvocation{{Notifications: []sarifNotification{{"error", plainText(failure.Error)}}}}
		log.Runs = append(log.Runs, run)
	}
	return report.Encode(log, report.JSON)
}

func newRun(version, context string) sarifRun {
	var run sarifRun
	run.Tool.Driver = sarifDriver{Name: "rbacdoctor", Version: version, InformationURI: home, Rules: []sarifRule{}}
	if context != "" {
		run.AutomationDetails.ID = "rbacdoctor/" + context + "/"
	}
	return run
}

func invocationOf(r *report.Report) sarifInvocation {
	invocation := sarifInvocation{Successful: report.CoverageOf(r.Skipped).Answered}
	levels := map[report.GapKind]string{report.Unanswered: "error", report.NotPermitted: "warning", report.NotKnown: "warning", "": "note"}
	for _, gap := range r.Skipped {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{levels[gap.Kind], plainText(describeGap(gap))})
	}
	return invocation
}

func resultOf(f *report.Finding, workDir string) sarifResult {
	result := sarifResult{RuleID: f.Code, Level: string(f.Severity), Message: plainText(describe(f)), Fingerprints: map[string]string{"rbacdoctor/v1": f.ID}}
	if f.Severity == report.Info {
		result.Level = "note"
	}
	var location sarifLocation
	if f.Subject != "" {
		location.Logical = []sarifName{{f.Subject}}
	}
	inFile := f.Location != nil && f.Location.File != manifest.Name(manifest.Stdin)
	if inFile {
		location.Physical.Artifact.URI, location.Physical.Region.StartLine = uriOf(f.Location.File, workDir), f.Location.Line
	}
	if inFile || f.Subject != "" {
		result.Locations = []sarifLocation{location}
	}
	return result
}

func uriOf(file, workDir string) string {
	if below, err := filepath.Rel(workDir, file); err == nil && filepath.IsLocal(below) {
		file = below
	}
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}

// plainText keeps words from a cluster from becoming a placeholder or a link, which SARIF has even in plain text.
func plainText(text string) sarifText {
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}", "](", "] (").Replace(text)}
}
