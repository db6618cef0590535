package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// AppliedOperation is an operation as one install does it, with every setting filled in.
type AppliedOperation struct {
	Operation
	// Rated is the profile's own severity. Severity is a warning at most if this version may not do the operation.
	Rated report.Severity
	// ByDefault is the same operation as a default install does it. It is nil if this install changes no setting.
	ByDefault *Operation
}

// Operations returns what the operator does in this install.
func (r *Recognition) Operations(install Install) []AppliedOperation {
	s := &settings{recognition: r, install: install, found: map[string][]string{}, defaults: r.defaultSettings(install)}
	return s.operations()
}

// DefaultOperations returns what this version does in a cluster-wide install with default arguments.
// It takes nothing from the pods or the roles.
func (r *Recognition) DefaultOperations(install Install) []AppliedOperation {
	return r.defaultSettings(install).operations()
}

func (r *Recognition) defaultSettings(install Install) *settings {
	install.Granted, install.ClusterWide = func(Granted) []string { return nil }, func() bool { return true }
	return &settings{recognition: &Recognition{Profile: r.Profile, Version: r.Version}, install: install, found: map[string][]string{}}
}

func (s *settings) operations() []AppliedOperation {
	var operations []AppliedOperation
	for i := range s.recognition.Profile.Operations {
		op := &s.recognition.Profile.Operations[i]
		does, certain := s.recognition.does(op)
		if !does || !s.hold(&op.When) {
			continue
		}
		applied := AppliedOperation{Operation: s.fill(*op), Rated: op.Severity}
		if !certain && op.Severity == report.Error {
			applied.Severity = report.Warning
		}
		if s.differFromDefaults() {
			applied.ByDefault = new(s.defaults.fill(*op))
		}
		operations = append(operations, applied)
	}
	return operations
}

func (s *settings) hold(when *Condition) bool {
	is := func(name, pattern string) bool {
		return slices.ContainsFunc(s.values(name), func(value string) bool {
			return slices.ContainsFunc(s.expand(pattern), func(pattern string) bool { return spelling.Matches(pattern, value) })
		})
	}
	if slices.ContainsFunc(when.Served, func(api string) bool { return !s.install.Serves(api) }) || slices.ContainsFunc(when.NotServed, s.install.Serves) {
		return false
	}
	for name, pattern := range when.Is {
		if !is(name, pattern) {
			return false
		}
	}
	for name, pattern := range when.IsNot {
		if is(name, pattern) {
			return false
		}
	}
	return true
}

func (s *settings) fill(op Operation) Operation {
	op.Rules = perNamespace(s, op.Rules, func(rule *Rule) *string {
		rule.PolicyRule = s.fillRule(rule.PolicyRule)
		return &rule.Namespace
	})
	op.CreatesRoles = perNamespace(s, op.CreatesRoles, func(role *CreatedRole) *string {
		role.Name, role.Rules = s.expand(role.Name)[0], slices.Clone(role.Rules)
		for i := range role.Rules {
			role.Rules[i] = s.fillRule(role.Rules[i])
		}
		return &role.Namespace
	})
	op.BindsRoles = perNamespace(s, op.BindsRoles, func(role *RoleName) *string {
		role.Name = s.expand(role.Name)[0]
		return &role.Namespace
	})
	op.Owns = perNamespace(s, op.Owns, func(owns *Ownership) *string { return &owns.Namespace })
	op.RunsPods = perNamespace(s, op.RunsPods, func(pod *Pod) *string {
		pod.Name, pod.Spec.ServiceAccountName = s.expand(pod.Name)[0], s.expand(pod.Spec.ServiceAccountName)[0]
		return &pod.Namespace
	})
	if op.SetsRouteHost != nil {
		op.SetsRouteHost = &RouteHost{Namespace: s.expand(op.SetsRouteHost.Namespace)[0], Changes: op.SetsRouteHost.Changes}
	}
	if op.WritesNamespace != nil {
		write := *op.WritesNamespace
		write.Name, write.Labels, write.Annotations = s.expand(write.Name)[0], s.fillMap(write.Labels), s.fillMap(write.Annotations)
		op.WritesNamespace = nil
		if isNamespace(write.Name) {
			op.WritesNamespace = &write
		}
	}
	return op
}

// perNamespace returns each item once for every value of its namespace. fill fills in the
// item's other settings and returns its namespace field.
func perNamespace[T any](s *settings, items []T, fill func(*T) *string) []T {
	var filled []T
	for _, item := range items {
		field := fill(&item)
		for _, namespace := range s.expand(*field) {
			// The value comes from a pod's arguments, so it may be anything.
			if namespace == "" || isNamespace(namespace) {
				*field = namespace
				filled = append(filled, item)
			}
		}
	}
	return filled
}

func isNamespace(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }

// fillRule fills in a rule's names. An empty one stands for every name. A pod's arguments cannot make it so:
// where they give * or nothing in place of a name, the default name stands.
func (s *settings) fillRule(rule rbacv1.PolicyRule) rbacv1.PolicyRule {
	var names []string
	for _, name := range rule.ResourceNames {
		values := s.expand(name)
		if slices.Contains(values, "") && s.defaults != nil {
			values = append(slices.DeleteFunc(values, func(value string) bool { return value == "" }), s.defaults.expand(name)...)
		}
		names = append(names, values...)
	}
	if rule.ResourceNames = names; slices.Contains(names, "") {
		rule.ResourceNames = nil
	}
	return rule
}

func (s *settings) fillMap(values map[string]string) map[string]string {
	filled := maps.Clone(values)
	for key, value := range values {
		if filled[key] = s.expand(value)[0]; filled[key] == "" {
			delete(filled, key)
		}
	}
	return filled
}

// Actions describes the operation's actions, a phrase each.
func (op *Operation) Actions() []string {
	var actions []string
	if op.WritesNamespace != nil {
		actions = append(actions, "writes labels or annotations on namespace "+op.WritesNamespace.Name)
	}
	if op.RestoresNamespaces {
		actions = append(actions, "restores namespaces")
	}
	for _, role := range op.CreatesRoles {
		actions = append(actions, "creates "+role.Kind+" "+role.Name)
	}
	for _, role := range op.BindsRoles {
		actions = append(actions, "binds "+role.Kind+" "+role.Name)
	}
	for _, owns := range op.Owns {
		actions = append(actions, "owns children through "+owns.Kind)
	}
	for i := range op.RunsPods {
		actions = append(actions, "runs "+op.RunsPods[i].Controller+" "+op.RunsPods[i].Name)
	}
	if op.SetsRouteHost != nil {
		actions = append(actions, "sets the host of Routes")
	}
	if op.RequiresObject != nil {
		actions = append(actions, "looks up a "+op.RequiresObject.Kind)
	}
	return actions
}

// String returns the condition as a phrase, which is empty for none.
func (c Condition) String() string {
	var parts []string
	for _, api := range c.Served {
		parts = append(parts, api+" is served")
	}
	for _, api := range c.NotServed {
		parts = append(parts, api+" is not served")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Is)) {
		parts = append(parts, fmt.Sprintf("%s is %q", name, c.Is[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(c.IsNot)) {
		parts = append(parts, fmt.Sprintf("%s is not %q", name, c.IsNot[name]))
	}
	return strings.Join(parts, ", and ")
}
