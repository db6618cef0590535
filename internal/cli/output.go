package cli

import (
	"io"
	"os"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gate"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// ending is what differs between commands in how a report is written.
type ending struct {
	// isScan means that the report is about all accounts of scanned, which is "" for every namespace.
	isScan  bool
	scanned string
	// fromTextAlone means that no cluster was asked, so that to ask one is the next step.
	fromTextAlone bool
	// again returns the arguments that check a subject again.
	again func(subject string) []string
	// whole holds the arguments of the command, if it takes --logs.
	whole []string
}

// finish writes the report and sets the exit code.
func (d *diagnosis) finish(r *report.Report, end ending) error {
	result := d.settle(r, end)
	options := d.writing(end)
	if len(end.whole) > 0 && !d.logs {
		options.LogsCommand = remedy.OnCluster(d.confirmation(slices.Concat(end.whole, []string{"--logs"})), d.connectionFlags())
	}
	if err := d.write(result.report, &report.List{Items: []*report.Report{result.report}}, options); err != nil {
		return err
	}
	if options.Format == report.Fix {
		d.noteFix(result.report)
	}
	if d.exitCode = result.exitCode; result.failure != "" {
		d.notef("error: %s", result.failure)
	}
	return nil
}

func (d *diagnosis) writing(end ending) report.Options {
	width, height, isTerminal := terminalSize(d.Out)
	return report.Options{
		Format: report.Format(d.output), Width: width, Height: height, ListAccounts: end.isScan, Brief: end.isScan,
		Color: isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	}
}

// writable is one report, or a list of them.
type writable interface {
	Write(io.Writer, report.Options) error
}

// write writes a result. The formats for pipelines take it as a list.
func (d *diagnosis) write(result writable, asList *report.List, options report.Options) (err error) {
	var out []byte
	switch options.Format {
	case sarifFormat:
		workDir, _ := os.Getwd() // Without it, files keep the paths that they were given by.
		out, err = gate.SARIF(asList, d.version, workDir)
	case junitFormat:
		out, err = gate.JUnit(asList, gate.Level(d.failOn))
	default:
		return result.Write(d.Out, options)
	}
	if err == nil {
		_, err = d.Out.Write(out)
	}
	return err
}

// noteFix tells on standard error what a pipe into kubectl apply would hide.
func (d *diagnosis) noteFix(r *report.Report) {
	held := slices.ContainsFunc(r.Findings, func(f report.Finding) bool {
		return f.Severity != report.Info && f.Remediation.Caution != "" && f.Remediation.Harmless != f.Remediation.Manifest
	})
	if advice := "Review them, then pass --allow-risky."; held && r.Answers == nil {
		if d.sweeping {
			advice = "The comment above each says how to vouch for it."
		}
		d.notef("Some grants are commented out, since only the namespace's owner claims the need. %s", advice)
	}
	switch {
	case r.Applicable():
	case r.Count(report.Error)+r.Count(report.Warning) > 0:
		d.notef("Nothing to apply: the fixes are in the comments.")
	default:
		d.notef("Nothing to apply: there is no error or warning.")
	}
}
