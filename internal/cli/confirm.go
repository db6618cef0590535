package cli

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func (d *diagnosis) onThisCluster(f *report.Finding, end ending) report.Remediation {
	fix, flags := f.Remediation, d.connectionFlags()
	fix.Confirm = remedy.OnCluster(d.confirmation(end.again(f.Subject)), flags)
	if fix.Next != "" {
		fix.Next = remedy.OnCluster(fix.Next, flags)
	} else if end.fromTextAlone && f.Subject != "" && len(f.Denied) > 0 {
		fix.Next = fix.Confirm
	}
	fix.Commands = slices.Clone(fix.Commands)
	for i, command := range fix.Commands {
		fix.Commands[i] = remedy.OnCluster(command, flags)
	}
	return fix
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
