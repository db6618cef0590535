// Package report holds the result of a diagnosis and writes it for people and for scripts.
package report

import (
	"fmt"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// APIVersion is the version of the JSON form, which docs/schema/report.json describes.
const APIVersion = "rbacdoctor/v1"

// Report is the result of one command.
type Report struct {
	APIVersion string    `json:"apiVersion"`
	Kind       string    `json:"kind"`
	Cluster    Cluster   `json:"cluster"`
	Subjects   []Subject `json:"subjects"`
	// Answers is nil unless the report answers questions.
	Answers  []Answer  `json:"answers,omitzero"`
	Summary  Summary   `json:"summary"`
	Findings []Finding `json:"findings"`
	Skipped  []Skipped `json:"skipped"`
	// Denials is nil unless the report explains a text.
	Denials []Denial `json:"denials,omitzero"`
	// Input is set if a folder, an archive or a vendor's bundle was read.
	Input *Input `json:"input,omitempty"`
	// Gone holds the findings of a baseline that are no more.
	Gone []Gone `json:"gone,omitempty"`
}

// Gone is a finding of an earlier report.
type Gone struct {
	ID      string `json:"id,omitempty"`
	Code    Code   `json:"code"`
	Subject string `json:"subject,omitempty"`
	Message string `json:"message"`
}

// Input says what was read of folders, archives and vendors' bundles.
type Input struct {
	// Bundles names the kinds of bundle among them.
	Bundles     []string `json:"bundles,omitempty"`
	Logs        int      `json:"logs"`
	Workloads   int      `json:"workloads"`
	RBACObjects int      `json:"rbacObjects"`
	// Unrelated and Broken count the files that were skipped.
	Unrelated int `json:"unrelated"`
	Broken    int `json:"broken"`
	// Request is the command whose output would add the objects that are missing.
	Request string `json:"request,omitempty"`
}

// New returns an empty report whose lists encode as [] and not as null.
func New() *Report {
	return &Report{
		APIVersion: APIVersion, Kind: "Report", Cluster: Cluster{Distributions: []string{}},
		Subjects: []Subject{}, Findings: []Finding{}, Skipped: []Skipped{}, Summary: Summary{Complete: true},
	}
}

// Cluster says what was diagnosed.
type Cluster struct {
	// Context is the kubeconfig context, if a live cluster was diagnosed.
	Context       string   `json:"context,omitempty"`
	Version       string   `json:"version"`
	Distributions []string `json:"distributions"`
}

// Subject is a diagnosed account, user or group.
type Subject struct {
	// Kind is ServiceAccount, User or Group. Only the first has a namespace.
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Groups holds the groups that a person was asked about with.
	Groups   []string     `json:"groups,omitempty"`
	Method   probe.Method `json:"method,omitempty"`
	Profiles []Profile    `json:"profiles"`
	// Sources names the sources of needs other than profiles.
	Sources []string `json:"sources,omitempty"`
	Checks  int      `json:"checks"`
	// Error says why the account could not be diagnosed.
	Error string `json:"error,omitempty"`
	// Fixes holds the fixes that were applied earlier, and that give the account something.
	Fixes []AppliedFix `json:"fixes,omitempty"`
	// Passed holds the allowed checks, for the wide table.
	Passed []probe.Check `json:"-"`
	// Accepted counts its errors and warnings that a baseline accepted.
	Accepted int `json:"-"`
}

// AppliedFix is the binding of a fix.
type AppliedFix struct {
	Binding string `json:"binding"`
	// Needed means that a known need is met by no binding but those of fixes, this one among them.
	Needed bool `json:"needed"`
}

// Profile is a catalog profile that was applied.
type Profile struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
}

// Summary counts the checks.
type Summary struct {
	Checks  int `json:"checks"`
	Allowed int `json:"allowed"`
	Denied  int `json:"denied"`
	Unknown int `json:"unknown"`
	// Ignored counts the findings that were left out on request.
	Ignored int `json:"ignored"`
	// Accepted counts the findings that a baseline accepted.
	Accepted int `json:"accepted"`
	// Complete is false after any gap that could hide a finding.
	Complete bool `json:"complete"`
}

// Finding is one cause, with everything that it explains.
type Finding struct {
	// ID is the same in every run that finds the same fault.
	ID       string   `json:"id"`
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	// Subject is NS/NAME, user/NAME or group/NAME, or empty for a finding about the whole cluster.
	Subject string        `json:"subject,omitempty"`
	Message string        `json:"message"`
	Denied  []probe.Check `json:"denied"`
	// Impact says what breaks, one sentence for each operation.
	Impact      []string    `json:"impact,omitempty"`
	Evidence    []string    `json:"evidence"`
	Remediation Remediation `json:"remediation"`
	// Location is the line of a log or the object that it comes from, if that is in a file.
	Location *Location `json:"location,omitempty"`
	// Objects names those at fault, each as its kind and its name: "RoleBinding team/dev".
	Objects []string `json:"objects,omitempty"`
	// Variant tells it from findings that have the same subject, code and objects. It goes into the ID, so it holds no wording.
	Variant string `json:"-"`
	// Shared is set if the same mistake may have hit other accounts.
	Shared SharedCause `json:"-"`
}

// SharedCause is the problem and the fix of all the findings that have it.
type SharedCause struct{ Problem, Fix string }

// Remediation is the fix for a Finding.
type Remediation struct {
	Summary string `json:"summary"`
	// Manifest holds objects to apply, or the snippet in another fix format.
	Manifest string `json:"manifest,omitempty"`
	// Commands holds shell commands, for fixes that are not additive.
	Commands  []string `json:"commands"`
	Risk      string   `json:"risk,omitempty"`
	Permanent string   `json:"permanent,omitempty"`
	// Caution says why the fix format comments out the manifest, or a part of it.
	Caution string `json:"caution,omitempty"`
	// Harmless is the start of Manifest that needs no caution.
	Harmless string `json:"-"`
	// Next is a command that looks further than this report could, and changes nothing.
	Next string `json:"next,omitempty"`
	// Confirm is a command that shows whether the fix worked.
	Confirm string `json:"confirm,omitempty"`
}

// Skipped is something that was not checked, or not in the usual way.
type Skipped struct {
	Subject string `json:"subject,omitempty"`
	What    string `json:"what"`
	Why     string `json:"why"`
	// Kind is empty if the gap hides no finding.
	Kind GapKind `json:"kind,omitempty"`
}

// Denial is a refusal found in a text. Its fields describe the missing permission
// where the text names it, and otherwise the refused object.
type Denial struct {
	Kind string `json:"kind"`
	User string `json:"user,omitempty"`
	Verb string `json:"verb,omitempty"`
	// Group is nil where the text does not tell, and empty for the core group.
	Group       *string      `json:"group,omitempty"`
	Resource    string       `json:"resource,omitempty"`
	Subresource string       `json:"subresource,omitempty"`
	Name        string       `json:"name,omitempty"`
	Namespace   string       `json:"namespace,omitempty"`
	Path        string       `json:"path,omitempty"`
	Webhook     string       `json:"webhook,omitempty"`
	Rules       []DeniedRule `json:"rules,omitempty"`
	Count       int          `json:"count"`
	// Location is where it first stands, in the file that has it last.
	Location *Location `json:"location,omitempty"`
	// LastSeen is its last time, in the form of RFC 3339, but without a zone or a year that the log leaves out.
	LastSeen string `json:"lastSeen,omitempty"`
}

// Location is a place in a file. A file in an archive is named by its path there.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// String returns FILE:LINE, and "" for no location.
func (l *Location) String() string {
	if l == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

// DeniedRule is a rule that a user tried to grant without holding it.
type DeniedRule struct {
	Group    string   `json:"group"`
	Resource string   `json:"resource,omitempty"`
	Path     string   `json:"path,omitempty"`
	Verbs    []string `json:"verbs"`
}

// Count returns the number of findings that have the severity.
func (r *Report) Count(severity Severity) int {
	count := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			count++
		}
	}
	return count
}
