package podfit

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Refusal is what the message "unable to validate against any security context constraint" tells.
type Refusal struct {
	// Demands is what the text shows the pod to ask for, and Fields names the same for people.
	Demands Demands
	Fields  []string
	// Unusable names the SCCs that the text calls not usable, and Refusing those that it shows refusing the pod.
	Unusable []string
	Refusing []string
	// CutShort means that the list breaks off, so the pod may ask for more.
	CutShort bool
}

// ReadRefusal reads the list of errors in an SCC refusal.
func ReadRefusal(detail string) Refusal {
	list := plainText(detail)
	if _, after, found := strings.Cut(list, "any security context constraint"); found {
		list = after
	}
	r := Refusal{CutShort: strings.Count(list, "[") > strings.Count(list, "]")}
	var refused []fieldError
	for _, entry := range fieldErrorsIn(list) {
		if strings.HasPrefix(entry.reason, "not usable") {
			r.Unusable = appendNew(r.Unusable, entry.path)
			continue
		}
		if entry.scc != "" {
			r.Refusing = appendNew(r.Refusing, entry.scc)
		}
		refused = append(refused, entry)
	}
	r.Demands = demandsIn(refused, !r.showsV2())
	r.Fields = r.Demands.fields()
	return r
}

func (r Refusal) names(scc string) bool {
	return slices.Contains(r.Unusable, scc) || slices.Contains(r.Refusing, scc)
}

// showsV2 reports whether the text names an SCC of 4.11 or later, which proves that restricted-v2 exists.
func (r Refusal) showsV2() bool {
	return slices.ContainsFunc(defaultSCCTable(), func(scc defaultSCC) bool { return scc.since >= firstWithV2 && r.names(scc.name) })
}

func demandsIn(entries []fieldError, beforeV2 bool) Demands {
	d := Demands{fromRefusal: true, beforeV2: beforeV2, seLinux: labelsIn(entries)}
	for _, entry := range entries {
		if !entry.invalid {
			d.addForbidden(entry.reason)
		} else if !aboutUserNamespaceIDs(entry) {
			d.addInvalid(entry)
		}
	}
	// An SCC that allows no profile does not name the pod's. restricted-v2 would have, were it not the default.
	if len(d.seccomp) == 0 && slices.ContainsFunc(entries, func(e fieldError) bool { return strings.HasPrefix(e.reason, "seccomp may not be set") }) {
		if d.seccomp = []string{runtimeDefault}; beforeV2 {
			d.seccomp = []string{unnamedProfile}
		}
	}
	return d
}

// aboutUserNamespaceIDs marks an ID that an SCC for user namespaces refuses. Such an SCC refuses even the
// namespace's own IDs, so that tells nothing, unless the ID is root's.
func aboutUserNamespaceIDs(entry fieldError) bool {
	_, name := entry.field()
	return (entry.scc == userNamespaceSCC || entry.scc == nestedContainerSCC) &&
		(name == "fsGroup" || name == "supplementalGroups" || name == "runAsUser" && entry.value != "0")
}

// addInvalid notes the value that an entry quotes. A refused hostUsers is no demand: every ordinary pod has it.
func (d *Demands) addInvalid(entry fieldError) {
	flags := map[string]*bool{
		"privileged=true": &d.Privileged, "hostNetwork=true": &d.hostNetwork, "hostPID=true": &d.hostPID, "hostIPC=true": &d.hostIPC,
		"allowPrivilegeEscalation=true": &d.escalation, "readOnlyRootFilesystem=false": &d.writableRoot, "runAsNonRoot=false": &d.mayBeRoot,
	}
	numbers := map[string]*[]int64{"hostPort": &d.hostPorts, "runAsUser": &d.users, "fsGroup": &d.fsGroups, "supplementalGroups": &d.supplementalGroups}
	_, name := entry.field()
	switch flag := flags[name+"="+entry.value]; {
	case entry.value == "":
	case flag != nil:
		*flag = true
	case numbers[name] != nil:
		*numbers[name] = appendNew(*numbers[name], entry.numbers()...)
	case name == "volumes":
		d.volumes = appendNew(d.volumes, sccDialect.volumeType(entry.value))
	case name == "driver":
		d.volumes, d.flexDrivers = appendNew(d.volumes, "flexVolume"), appendNew(d.flexDrivers, entry.value)
	case strings.HasSuffix(entry.path, "capabilities.add"):
		d.capabilities = appendNew(d.capabilities, entry.value)
	}
}

// addForbidden notes the seccomp profile or the sysctl that a reason names.
func (d *Demands) addForbidden(reason string) {
	if profile, _, found := strings.Cut(reason, " is not an allowed seccomp profile"); found {
		d.addSeccomp(profile)
	}
	subject, _, found := strings.Cut(reason, " is not allowed")
	if kind, name, isSysctl := strings.Cut(subject, "sysctl "); found && isSysctl {
		d.addSysctl(name, kind != "unsafe " && safeSysctl(name, firstRelease))
	}
}

// labelsIn puts each SELinux label together from its refused parts. An empty level with no other part
// is seLinuxOptions: {}. Any other empty part tells only what that SCC prescribes.
func labelsIn(entries []fieldError) []corev1.SELinuxOptions {
	byOwner := map[string]corev1.SELinuxOptions{}
	for _, entry := range entries {
		owner, name := entry.field()
		label := byOwner[owner]
		part := map[string]*string{"user": &label.User, "role": &label.Role, "type": &label.Type, "level": &label.Level}[name]
		if entry.invalid && part != nil && strings.HasSuffix(owner, "seLinuxOptions") && (entry.value != "" || name == "level") {
			*part = entry.value
			byOwner[owner] = label
		}
	}
	var labels []corev1.SELinuxOptions
	for _, owner := range slices.Sorted(maps.Keys(byOwner)) {
		labels = appendNew(labels, byOwner[owner])
	}
	return labels
}
