package remedy

import (
	"strconv"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/grid"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Annotated returns a finding's fix with notes on each object that carries our label, for whoever meets it in the
// cluster later. They come after the names are made, so a change of wording makes no second object.
func Annotated(f *report.Finding) report.Remediation {
	notes := annotation("account", f.Subject) + annotation("code", string(f.Code)) + annotation("permanent", f.Remediation.Permanent)
	fix := f.Remediation
	fix.Manifest, fix.Harmless = withAnnotations(fix.Manifest, notes), withAnnotations(fix.Harmless, notes)
	return fix
}

func withAnnotations(manifest, notes string) string {
	const heading = "\n  annotations:\n"
	objects := strings.SplitAfter(manifest, "\n---\n")
	for i, object := range objects {
		// Keys are sorted, so an object's own annotations end where its labels start.
		added := notes
		if !strings.Contains(object, heading) {
			added = heading[1:] + notes
		}
		objects[i] = strings.Replace(object, "\n"+ownLabels, "\n"+added+ownLabels, 1)
	}
	return strings.Join(objects, "")
}

// annotation wraps a long value. In a quoted YAML string, a line break reads as a space.
func annotation(key, value string) string {
	const indent = "      "
	if value == "" {
		return ""
	}
	key, quoted := "    "+manager+"/"+key+":", strconv.QuoteToASCII(value)
	if len(key)+1+len(quoted) <= maxLineWidth {
		return key + " " + quoted + "\n"
	}
	return key + "\n" + indent + strings.Join(grid.Wrap(quoted, maxLineWidth-len(indent)), "\n"+indent) + "\n"
}

// Remove returns the command that deletes the binding of a fix, and with it its role if withRole is set.
func Remove(binding *rbac.Binding, withRole bool) string {
	words := []string{"kubectl", "delete", strings.ToLower(kindOf(binding.Ref)) + "binding/" + binding.Name}
	if withRole {
		words = append(words, strings.ToLower(binding.RoleKind)+"/"+binding.RoleName)
	}
	if binding.Namespace != "" {
		words = append(words, "--namespace="+binding.Namespace)
	}
	return Command(words...)
}
