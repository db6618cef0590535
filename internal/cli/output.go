package cli

import (
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// ending is what differs between commands in how a report is written.
type ending struct {
	listAccounts bool
	// fromTextAlone means that no cluster was asked, so that to ask one is the next step.
	fromTextAlone bool
	// again returns the arguments that check a subject again.
	again func(subject string) []string
	// whole holds the arguments of the command, if it takes --logs.
	whole []string
}

// finish writes the report and sets the exit code.
func (d *diagnosis) finish(r *report.Report, end ending) error {
	meaningless := slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Code == report.AuthorizationDisabled })
	found := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f report.Finding) bool { return slices.Contains(d.ignore, string(f.Code)) })
	r.Summary.Ignored = found - len(r.Findings)
	r.Cluster.Context = d.context
	for i := range r.Findings {
		fix := &r.Findings[i].Remediation
		fix.Confirm = remedy.OnCluster(d.confirmation(end.again(r.Findings[i].Subject)), d.connectionFlags())
		if fix.Next != "" {
			fix.Next = remedy.OnCluster(fix.Next, d.connectionFlags())
		} else if end.fromTextAlone && r.Findings[i].Subject != "" && len(r.Findings[i].Denied) > 0 {
			fix.Next = fix.Confirm
		}
		for j, command := range fix.Commands {
			fix.Commands[j] = remedy.OnCluster(command, d.connectionFlags())
		}
	}

	width, isTerminal := terminalWidth(d.Out)
	options := report.Options{
		Format: report.Format(d.output), Width: width, ListAccounts: end.listAccounts,
		Color: isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	}
	if len(end.whole) > 0 && !d.logs {
		options.LogsCommand = remedy.OnCluster(d.confirmation(slices.Concat(end.whole, []string{"--logs"})), d.connectionFlags())
	}
	if err := r.Write(d.Out, options); err != nil {
		return err
	}
	if options.Format == report.Fix {
		d.noteFix(r)
	}

	switch {
	case meaningless:
		d.notef("error: the API server allows everything, so the results mean nothing: enable RBAC")
		d.exitCode = exitFailed
	case d.reaches(r) || r.HasAnswer(report.AnswerDenied) && d.failOn != "never":
		d.exitCode = exitFindings
	case r.Answers != nil && !r.HasAnswer(report.AnswerUnknown):
		d.exitCode = exitClean // What went unanswered did not decide anything.
	case !report.CoverageOf(r.Skipped).Answered:
		d.notef("error: some checks got no answer, so this is no all-clear: see what the report lists as not checked")
		d.exitCode = exitFailed
	default:
		d.exitCode = exitClean
	}
	return nil
}

func (d *diagnosis) reaches(r *report.Report) bool {
	failures, warnings := r.Count(report.Error), r.Count(report.Warning)
	switch d.failOn {
	case "error":
		return failures > 0
	case "warning":
		return failures+warnings > 0
	case "incomplete":
		return failures+warnings > 0 || !r.Summary.Complete
	}
	return false
}

// noteFix tells on standard error what a pipe into kubectl apply would hide.
func (d *diagnosis) noteFix(r *report.Report) {
	held := slices.ContainsFunc(r.Findings, func(f report.Finding) bool {
		return f.Severity != report.Info && f.Remediation.Caution != "" && f.Remediation.Harmless != f.Remediation.Manifest
	})
	if held && r.Answers == nil {
		d.notef("Some grants are commented out, since only the namespace's owner claims the need. Review them, then pass --allow-risky.")
	}
	switch {
	case r.Applicable():
	case r.Count(report.Error)+r.Count(report.Warning) > 0:
		d.notef("Nothing to apply: the fixes are in the comments.")
	default:
		d.notef("Nothing to apply: there is no error or warning.")
	}
}

// confirmation repeats the flags that decide the needs, but not --from: a fix is confirmed on the cluster.
func (d *diagnosis) confirmation(args []string) string {
	words := append([]string{"kubectl", pluginName}, args...)
	for _, repeated := range []struct {
		name   string
		values []string
	}{{"profile", strings.Fields(d.profile)}, {"distro", d.distros}, {"catalog", d.catalogs}, {"needs", d.needs}, {"group", d.groups}} {
		for _, value := range repeated.values {
			words = append(words, "--"+repeated.name, value)
		}
	}
	if d.logs {
		words = append(words, "--logs")
	}
	return remedy.Command(words...)
}

// checkAccount returns the arguments that diagnose a subject, or the cluster for none.
func checkAccount(subject string) []string {
	if subject == "" {
		return []string{"scan", "-A"}
	}
	return []string{"sa", subject}
}

// descriptorOf returns the file descriptor of a stream that is a terminal.
func descriptorOf[Stream any](stream Stream) (int, bool) {
	file, isFile := any(stream).(*os.File)
	if !isFile {
		return 0, false
	}
	descriptor := int(file.Fd())
	return descriptor, term.IsTerminal(descriptor)
}

func terminalWidth(out io.Writer) (width int, isTerminal bool) {
	descriptor, isTerminal := descriptorOf(out)
	if isTerminal {
		width, _, _ = term.GetSize(descriptor)
	}
	return width, isTerminal
}
