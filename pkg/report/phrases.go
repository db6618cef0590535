package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// String returns the subject as findings name it: NS/NAME, user/NAME or group/NAME.
func (s *Subject) String() string { return cmp.Or(s.Namespace, strings.ToLower(s.Kind)) + "/" + s.Name }

// needs names where the account's needs came from, or is empty if nowhere.
func (s *Subject) needs() string {
	var names []string
	for _, profile := range s.Profiles {
		names = append(names, strings.TrimSpace(profile.Name+" "+profile.Version))
	}
	return strings.Join(append(names, s.Sources...), ", ")
}

// header returns the label and value of each line above the findings.
func (r *Report) header(options Options) [][2]string {
	var lines [][2]string
	var methods []string
	for i := range r.Subjects {
		if method := string(r.Subjects[i].Method); method != "" && !slices.Contains(methods, method) {
			methods = append(methods, method)
		}
	}
	if r.Cluster.Context != "" {
		lines = append(lines, [2]string{"Context", r.Cluster.Context})
	}
	single := len(r.Subjects) == 1 && !options.ListAccounts
	if single {
		s := &r.Subjects[0]
		if s.Namespace != "" {
			lines = append(lines, [2]string{"Account", s.String()})
		} else {
			lines = append(lines, [2]string{s.Kind, s.Name})
		}
		if len(s.Groups) > 0 {
			lines = append(lines, [2]string{"Groups", strings.Join(s.Groups, ", ")})
		}
	}
	if len(methods) > 0 {
		lines = append(lines, [2]string{"Method", strings.Join(methods, ", ")})
	}
	if len(r.Cluster.Distributions) > 0 {
		distribution := strings.Join(r.Cluster.Distributions, ", ")
		if r.Cluster.Version != "" {
			distribution += " (API server " + r.Cluster.Version + ")"
		}
		lines = append(lines, [2]string{"Distribution", distribution})
	}
	if single && r.Answers != nil && r.Subjects[0].needs() != "" {
		lines = append(lines, [2]string{"Install", r.Subjects[0].needs()})
	}
	if single && r.Denials == nil && r.Answers == nil {
		lines = append(lines, [2]string{"Profile", cmp.Or(r.Subjects[0].needs(), "none, so only its own objects were checked")})
	}
	return lines
}

// whatWasRead sums up the Input.
func (r *Report) whatWasRead() string {
	in := r.Input
	text := fmt.Sprintf("Read %s, %s and %s", plural(in.Logs, "log"), plural(in.Workloads, "workload"), plural(in.RBACObjects, "RBAC object"))
	if len(in.Bundles) > 0 {
		text += " (" + strings.TrimRight(strings.Join(slices.Concat(in.Bundles, r.Cluster.Distributions), ", ")+" "+r.Cluster.Version, " ") + ")"
	}
	if in.Unrelated > 0 {
		text += ". Skipped " + plural(in.Unrelated, "unrelated file")
	}
	if in.Broken > 0 {
		text += ". Could not read " + plural(in.Broken, "file")
	}
	return text + "."
}

const askForMore = "To complete this, run this on that cluster and send the file, for --from. The output of kubectl rbacdoctor snapshot serves too."

func (r *Report) request() string {
	if r.Input == nil {
		return ""
	}
	return r.Input.Request
}

// conclusion sums up a report.
func (r *Report) conclusion() string {
	var found []string
	for _, severity := range []Severity{Error, Warning} {
		if count := r.Count(severity); count > 0 {
			found = append(found, plural(count, string(severity)))
		}
	}
	if count := r.Count(Info); count > 0 {
		found = append(found, fmt.Sprintf("%d info", count))
	}
	if r.Summary.Ignored > 0 {
		found = append(found, fmt.Sprintf("%d ignored", r.Summary.Ignored))
	}
	if r.Summary.Accepted > 0 {
		found = append(found, fmt.Sprintf("%d accepted", r.Summary.Accepted))
	}
	text := cmp.Or(strings.Join(found, ", "), "No findings") + ". "
	if len(found) == 0 && len(r.Subjects) > 0 && r.unknownNeeds() == len(r.Subjects) {
		text = ""
	}
	switch s := r.Summary; {
	case r.Denials != nil && len(r.Denials) == 0:
		text += "No denial found in the text."
	case r.Denials != nil:
		text += plural(len(r.Denials), "distinct denial") + " in the text."
	default:
		text += fmt.Sprintf("%s: %d allowed, %d denied, %d unknown.", plural(s.Checks, "check"), s.Allowed, s.Denied, s.Unknown)
	}
	if !r.Summary.Complete {
		text += " Incomplete."
	}
	return text
}

// unknownNeeds counts the accounts that have no source of needs, and that exist.
func (r *Report) unknownNeeds() int {
	count := 0
	for _, skipped := range r.Skipped {
		if skipped.What == UnknownNeeds {
			count++
		}
	}
	return count
}

// caveat follows the conclusion if the lack of findings would otherwise read as an all-clear.
func (r *Report) caveat(options Options) string {
	var text string
	switch count := r.unknownNeeds(); {
	case count == 0:
		return ""
	case len(r.Subjects) == 1:
		text = "Nothing is known of what it needs"
	case count == 1:
		text = "Nothing is known of what 1 account needs"
	default:
		text = fmt.Sprintf("Nothing is known of what %d accounts need", count)
	}
	if options.LogsCommand == "" {
		return text + ", beyond what the logs show. Pass --needs with the manifests."
	}
	return text + ". Try: " + options.LogsCommand
}

// checkLines lists checks with the verbs of one target on one line.
func checkLines(checks []probe.Check) []string {
	checks = slices.SortedFunc(slices.Values(checks), probe.Check.Compare)
	var lines []string
	for len(checks) > 0 {
		merged := checks[0]
		for checks = checks[1:]; len(checks) > 0; checks = checks[1:] {
			next := checks[0]
			verb := next.Verb
			if next.Verb = merged.Verb; next != merged {
				break
			}
			merged.Verb += "," + verb
		}
		lines = append(lines, merged.String())
	}
	return lines
}

// The titles of the lists that follow the findings.
const (
	appliedTitle = "Fixes in use"
	goneTitle    = "Gone since the baseline"
	skippedTitle = "Not checked"
)

func (r *Report) goneLines() []string {
	var lines []string
	for _, gone := range r.Gone {
		lines = append(lines, strings.TrimSpace(string(gone.Code)+" "+gone.Subject)+": "+gone.Message)
	}
	return lines
}

// skippedLines merges what was skipped for the same reason for several accounts. It names no account where the heading names the only one.
func (r *Report) skippedLines() []string { return mergeSkipped(r.Skipped, len(r.Subjects) > 1) }

func mergeSkipped(all []Skipped, withAccounts bool) []string {
	var order []string
	subjects := map[string][]string{}
	for _, skipped := range all {
		line := skipped.What + ": " + skipped.Why
		if _, seen := subjects[line]; !seen {
			order = append(order, line)
		}
		subjects[line] = append(subjects[line], skipped.Subject)
	}
	for i, line := range order {
		switch names := subjects[line]; {
		case !withAccounts || names[0] == "":
		case len(names) == 1:
			order[i] = names[0] + ": " + line
		default:
			order[i] = plural(len(names), "account") + ": " + line
		}
	}
	return order
}
