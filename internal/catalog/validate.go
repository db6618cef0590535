package catalog

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// validator keeps the first mistake in a profile.
type validator struct {
	profile *Profile
	first   error
}

func (v *validator) require(holds bool, place, format string, args ...any) {
	if !holds && v.first == nil {
		v.first = mistakeAt(place, format, args...)
	}
}

func (p *Profile) validate() error {
	v := &validator{profile: p}
	v.require(len(validation.IsDNS1123Subdomain(p.Name)) == 0, "name", "name %q must be lower case letters, digits and hyphens", p.Name)
	v.versions("upstream.versions", p.Upstream.Versions)
	v.versions("match.versions", p.Match.Versions)
	for i, tag := range p.Upstream.Checked {
		version := ParseVersion(tag)
		v.require(version != nil && parseRange(p.Upstream.Versions).has(version), fmt.Sprint("upstream.checked.", i), "%q must be a version within upstream.versions", tag)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Settings)) {
		setting, place := p.Settings[name], "settings."+name
		v.require(!isBuiltInSetting(name), place, "%s is built in: give the setting another name", name)
		pattern, err := regexp.Compile(setting.Pattern)
		v.require(setting.Pattern == "" || err == nil && pattern.NumSubexp() == 1, place+".pattern", "pattern must be a regular expression with one group")
		v.require(setting.Granted == nil || setting.Granted.Resource != "", place+".granted", "granted needs a resource")
		for _, value := range slices.Concat(setting.Default, setting.Assumed) {
			for _, used := range settingsIn(value) {
				v.require(used == namespaceSetting || used == accountSetting, place, "a default can use only ${namespace} and ${account}, not ${%s}", used)
			}
		}
	}
	v.require(len(p.Operations) > 0 || p.NeedsNothing, "operations", "the profile has no operations: add one, or needsNothing: true")
	v.require(len(p.Operations) == 0 || !p.NeedsNothing, "needsNothing", "a profile with needsNothing has no operations: remove one or the other")
	v.require(!p.Sidecar || len(p.Match.Images) > 0 && len(p.Match.Accounts) == 0, "sidecar", "a sidecar is known by its image alone: give match images and no accounts")
	seen := map[string]bool{}
	for i := range p.Operations {
		op, place := &p.Operations[i], fmt.Sprint("operations.", i)
		v.require(!seen[op.ID], place+".id", "a second operation has the id %q: give it another", op.ID)
		seen[op.ID] = true
		v.operation(place, op)
		v.actions(place, op)
	}
	return v.first
}

func (v *validator) operation(place string, op *Operation) {
	v.require(op.ID != "", place, "the operation has no id: give it one")
	v.require(op.Breaks != "", place, "operation %s has no breaks: say in a sentence what fails without it", op.ID)
	v.require(op.Severity.Compare(report.Info) >= 0, place+".severity", "severity must be error, warning or info, not %q", op.Severity)
	v.versions(place+".versions", op.Versions)
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(op.When.Is)), slices.Sorted(maps.Keys(op.When.IsNot))) {
		v.values(place+".when", "${"+name+"}")
	}
	for name := range op.PermanentOn {
		v.require(slices.Contains(distro.Names(), name), place+".permanentOn", "unknown distribution %q: use one of %s", name, strings.Join(distro.Names(), ", "))
	}
	v.require(len(op.Rules) > 0 || len(op.Actions()) > 0, place, "operation %s has neither rules nor an action: add one", op.ID)
	for i := range op.Rules {
		rule, place := &op.Rules[i], fmt.Sprint(place, ".rules.", i)
		v.rule(place, rule)
		v.namespace(place+".namespace", rule.Namespace)
		v.require(rule.Namespace == "" || len(rule.NonResourceURLs) == 0, place, "nonResourceURLs have no namespace: remove it")
	}
}

func (v *validator) actions(place string, op *Operation) {
	if write := op.WritesNamespace; write != nil {
		place := place + ".writesNamespace"
		v.require(write.Name != "", place, "writesNamespace needs the namespace's name")
		v.namespace(place+".name", write.Name)
		v.require(write.Verb == "patch" || write.Verb == "update", place+".verb", "verb must be patch or update, not %q", write.Verb)
		v.values(place, slices.Concat(slices.Collect(maps.Values(write.Labels)), slices.Collect(maps.Values(write.Annotations)))...)
	}
	for i := range op.CreatesRoles {
		role, place := &op.CreatesRoles[i], fmt.Sprint(place, ".createsRoles.", i)
		v.roleName(place, role.RoleName)
		for j := range role.Rules {
			rule, place := &role.Rules[j], fmt.Sprint(place, ".rules.", j)
			v.rule(place, rule)
			v.require(rule.Namespace == "", place+".namespace", "a role's rules have no namespace: give it to the role")
		}
	}
	for i, role := range op.BindsRoles {
		v.roleName(fmt.Sprint(place, ".bindsRoles.", i), role)
	}
	for i, owns := range op.Owns {
		place := fmt.Sprint(place, ".owns.", i)
		v.require(owns.APIVersion != "" && owns.Kind != "" && owns.Resource != "" && len(owns.Children) > 0, place, "owns needs apiVersion, kind, resource and children")
		v.namespace(place+".namespace", owns.Namespace)
	}
	for i := range op.RunsPods {
		pod, place := &op.RunsPods[i], fmt.Sprint(place, ".runsPods.", i)
		controllers := []string{"Deployment", "StatefulSet", "DaemonSet", "Job", "Pod"}
		v.require(slices.Contains(controllers, pod.Controller), place+".controller", "controller must be one of %s", strings.Join(controllers, ", "))
		v.require(pod.Name != "" && len(pod.Spec.Containers) > 0, place, "a pod needs a name and spec.containers")
		v.namespace(place+".namespace", pod.Namespace)
		v.values(place, pod.Name, pod.Spec.ServiceAccountName)
	}
	if route := op.SetsRouteHost; route != nil {
		v.namespace(place+".setsRouteHost.namespace", route.Namespace)
	}
	if object := op.RequiresObject; object != nil {
		v.require(object.Kind == rbac.ClusterRoleKind, place+".requiresObject.kind", "kind must be ClusterRole, not %q", object.Kind)
		v.require(object.Name != "" || len(object.Labels) > 0, place+".requiresObject", "requiresObject needs labels or a name")
	}
}

func (v *validator) roleName(place string, role RoleName) {
	v.require(role.Kind == rbac.RoleKind || role.Kind == rbac.ClusterRoleKind, place+".kind", "kind must be Role or ClusterRole, not %q", role.Kind)
	v.require(role.Name != "", place, "the role has no name: give it one")
	v.values(place+".name", role.Name)
	v.namespace(place+".namespace", role.Namespace)
}

func (v *validator) rule(place string, rule *Rule) {
	v.versions(place+".versions", rule.Versions)
	v.require(len(rule.Verbs) > 0, place, "the rule has no verbs: add them")
	if len(rule.NonResourceURLs) > 0 {
		v.require(len(rule.APIGroups)+len(rule.Resources)+len(rule.ResourceNames) == 0, place, "a rule has nonResourceURLs or resources, not both: split it")
	} else {
		v.require(len(rule.APIGroups) > 0 && len(rule.Resources) > 0, place, `the rule needs apiGroups and resources; the core group is ""`)
	}
	v.values(place+".resourceNames", rule.ResourceNames...)
}

func (v *validator) namespace(place, value string) {
	v.values(place, value)
	v.require(value == "" || len(settingsIn(value)) > 0 || len(validation.IsDNS1123Label(value)) == 0, place,
		"%q is not a namespace: write its name, ${namespace} for the account's, or nothing for all", value)
}

func (v *validator) values(place string, values ...string) {
	for _, value := range values {
		for _, name := range settingsIn(value) {
			_, defined := v.profile.Settings[name]
			v.require(defined || isBuiltInSetting(name), place, "no setting is named %q: define it under settings", name)
		}
	}
}

func (v *validator) versions(place, versions string) {
	if versions == "" {
		return
	}
	_, err := semver.NewConstraint(versions)
	v.require(err == nil, place, `%q is not a version range: write it like ">=1.2.0 <1.4.0"`, versions)
}
