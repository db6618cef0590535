package gate

import (
	"cmp"
	"encoding/xml"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases  []junitCase `xml:"testcase"`
		Output string      `xml:"system-out,omitempty"`
	}
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Skipped  int `xml:"skipped,attr"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		Failure *junitOutcome `xml:"failure"`
		Error   *junitOutcome `xml:"error"`
		Skipped *junitOutcome `xml:"skipped"`
		Output  string        `xml:"system-out,omitempty"`
	}
	junitOutcome struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
)

// wholeCluster names the test case for what belongs to no account.
const wholeCluster = "cluster"

// JUnit returns a test suite for each cluster, with a test case for each account. A case fails where the level is reached.
func JUnit(list *report.List, level Level) ([]byte, error) {
	if level == Never {
		level = Error // That only asks for exit code 0.
	}
	all := junitSuites{Name: "rbacdoctor"}
	for _, r := range list.Items {
		all.Suites = append(all.Suites, suiteOf(r, level))
	}
	for _, failure := range list.Errors {
		failed := junitCase{Name: wholeCluster, Error: &junitOutcome{Message: report.Printable(failure.Error)}}
		all.Suites = append(all.Suites, newSuite(failure.Context, []junitCase{failed}))
	}
	for _, suite := range all.Suites {
		all.junitCounts = all.plus(suite.Cases)
	}
	out, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(out) + "\n"), err
}

func suiteOf(r *report.Report, level Level) junitSuite {
	findings, gaps := bySubject(r.Findings), map[string][]report.Skipped{}
	for _, gap := range r.Skipped {
		gaps[gap.Subject] = append(gaps[gap.Subject], gap)
	}
	var cases []junitCase
	for i := range r.Subjects {
		name := r.Subjects[i].String()
		cases = append(cases, caseOf(name, findings[name], gaps[name], level))
	}
	general := caseOf(wholeCluster, findings[""], gaps[""], level)
	if general.Failure != nil || general.Error != nil || len(findings[""]) > 0 {
		return newSuite(r.Cluster.Context, append(cases, general))
	}
	suite := newSuite(r.Cluster.Context, cases)
	suite.Output = general.Output
	return suite
}

func newSuite(context string, cases []junitCase) junitSuite {
	name := report.Printable(cmp.Or(context, "rbacdoctor"))
	for i := range cases {
		cases[i].Class = name
	}
	return junitSuite{Name: name, junitCounts: junitCounts{}.plus(cases), Cases: cases}
}

func caseOf(name string, findings []*report.Finding, gaps []report.Skipped, level Level) junitCase {
	var failure, unanswered, unknown *junitOutcome
	var failing, other []string
	for _, f := range findings {
		text := string(f.Severity) + " " + string(f.Code) + ": " + describe(f)
		if level.isReachedBy(*f) {
			failure, failing = cmp.Or(failure, &junitOutcome{Message: report.Printable(f.Message), Type: string(f.Code)}), append(failing, text)
		} else {
			other = append(other, text)
		}
	}
	for _, gap := range gaps {
		outcome := &junitOutcome{Message: describeGap(gap)}
		switch other = append(other, outcome.Message); {
		case gap.Kind == report.Unanswered:
			unanswered = cmp.Or(unanswered, outcome)
		case gap.Kind != "" && level == Incomplete:
			failure = cmp.Or(failure, outcome)
		case gap.What == report.UnknownNeeds:
			unknown = outcome
		}
	}
	c := junitCase{Name: report.Printable(name), Output: strings.Join(other, "\n\n")}
	switch {
	case failure != nil:
		c.Failure, failure.Text = failure, strings.Join(failing, "\n\n")
	case unanswered != nil:
		c.Error = unanswered
	default:
		c.Skipped = unknown
	}
	return c
}

func (n junitCounts) plus(cases []junitCase) junitCounts {
	for _, c := range cases {
		switch n.Tests++; {
		case c.Failure != nil:
			n.Failures++
		case c.Error != nil:
			n.Errors++
		case c.Skipped != nil:
			n.Skipped++
		}
	}
	return n
}
