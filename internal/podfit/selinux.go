package podfit

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// EmptySELinux reports whether the pod has seLinuxOptions: {}. Admission fills in only a label that is
// absent, so every SCC that prescribes a label refuses the empty one.
func (d Demands) EmptySELinux() bool { return slices.ContainsFunc(d.seLinux, emptyLabel) }

// WithoutEmptySELinux returns the demands of the same pod with each seLinuxOptions: {} removed.
func (d Demands) WithoutEmptySELinux() Demands {
	d.seLinux = slices.DeleteFunc(slices.Clone(d.seLinux), emptyLabel)
	return d
}

func emptyLabel(label corev1.SELinuxOptions) bool { return label == corev1.SELinuxOptions{} }

func (d *Demands) addLabel(label *corev1.SELinuxOptions) {
	if label != nil {
		d.seLinux = appendNew(d.seLinux, *label)
	}
}

// prescribedLabel is the policy's label, with the namespace's level if it has none of its own.
func (p *Policy) prescribedLabel(allocated Allocation) corev1.SELinuxOptions {
	label := *p.SELinux
	label.Level = cmp.Or(label.Level, allocated.level)
	return label
}

// allowsLabel wants all four parts as prescribed, with the level's categories in any order.
// An SCC always prescribes a level, so no label fits while that level is unknown.
func (p *Policy) allowsLabel(label corev1.SELinuxOptions, allocated Allocation) bool {
	if p.SELinux == nil {
		return true
	}
	prescribed := p.prescribedLabel(allocated)
	if emptyLabel(prescribed) || prescribed.Level == "" && p.Dialect == sccDialect {
		return false
	}
	prescribed.Level, label.Level = sortCategories(prescribed.Level), sortCategories(label.Level)
	return label == prescribed
}

func sortCategories(level string) string {
	sensitivity, categories, found := strings.Cut(level, ":")
	if !found {
		return level
	}
	return sensitivity + ":" + strings.Join(slices.Sorted(strings.SplitSeq(categories, ",")), ",")
}

func describeLabel(label corev1.SELinuxOptions) string {
	if emptyLabel(label) {
		return "seLinuxOptions {}"
	}
	text := "seLinuxOptions"
	for _, part := range []struct{ name, value string }{{"user", label.User}, {"role", label.Role}, {"type", label.Type}, {"level", label.Level}} {
		if part.value != "" {
			text += " " + part.name + "=" + part.value
		}
	}
	return text
}
