package e2e

import (
	"strings"
	"testing"
)

// fitsAScreen expects at most that many lines, and none but a command over 80 columns.
func (w world) fitsAScreen(out string, maxLines int) {
	w.Helper()
	if lines := strings.Count(out, "\n"); lines > maxLines {
		w.Errorf("want at most %d lines, got %d:\n%s", maxLines, lines, out)
	}
	for line := range strings.Lines(out) {
		if len(line) > 81 && !strings.HasPrefix(line, "kubectl ") {
			w.Errorf("too wide: %s", line)
		}
	}
}

func TestAMovedInstallIsOneProblem(t *testing.T) {
	w := offline(t)
	objects := []string{namespace("new")}
	for _, name := range []string{"controller", "webhook", "injector"} {
		objects = append(objects, serviceAccount("new/"+name), deployment("new/"+name, "serviceAccountName: "+name, plainContainer),
			grant(name, "old/"+name, rule("", "nodes", "list")), grant("new/"+name, "old/"+name, rule("", "pods", "list")))
	}
	from := w.file("moved.yaml", strings.Join(objects, "\n---\n"))
	out := w.run("scan", "-A", "--from", from).stdout
	if w.contains(out, "new/controller, new/injector, new/webhook", "The install is in namespace new"); strings.Count(out, "broken-binding") != 1 {
		t.Errorf("want one problem in:\n%s", out)
	}
	lines := strings.Split(w.read(from), "\n")
	for _, f := range w.diagnose("scan", "-A", "--from", from).Findings {
		if at := f.Location; at == nil || at.File != from || !strings.HasSuffix(lines[at.Line], "RoleBinding") || !strings.Contains(lines[at.Line+1], strings.TrimPrefix(f.Subject, "new/")) {
			t.Errorf("%s is placed at %v", f.Subject, at)
		}
	}
}
