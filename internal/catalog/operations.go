package catalog

import (
	"maps"
	"slices"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// AppliedOperation is an operation as one install does it, with every setting filled in. An operation whose rights
// are not all equally certain for this version becomes several.
type AppliedOperation struct {
	Operation
	// Rated is the profile's own severity. Severity is a warning at most if this version may not do the operation.
	Rated report.Severity
	// Disputed means that the version is not known exactly, and one that it may be does without these rights.
	Disputed bool
	// Since is the release in which its actions were new, if an earlier checked one lacks them. Each rule has its own.
	Since string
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
	return &settings{recognition: &Recognition{Profile: r.Profile, Version: r.Version, Labels: r.Labels}, install: install, found: map[string][]string{}}
}

func (s *settings) operations() []AppliedOperation {
	basis := s.recognition.basis()
	basis.essential = sync.OnceValue(func() map[probe.Check]bool { return essentialToAll(basis.witnesses, s.inAnyVersion()) })
	var operations []AppliedOperation
	for i := range s.recognition.Profile.Operations {
		op := &s.recognition.Profile.Operations[i]
		parts := basis.partsOf(op)
		if len(parts) == 0 || !s.isServed(&op.When) || !s.hold(&op.When) {
			continue
		}
		for _, applied := range parts {
			filled := s.fill(applied.Operation)
			if s.differFromDefaults() {
				applied.ByDefault = new(s.defaults.fill(applied.Operation))
			}
			applied.Operation = filled
			operations = append(operations, applied)
		}
	}
	return operations
}

// inAnyVersion returns the operations whose conditions hold for this install.
func (s *settings) inAnyVersion() []*Operation {
	var operations []*Operation
	for i := range s.recognition.Profile.Operations {
		if op := &s.recognition.Profile.Operations[i]; s.isServed(&op.When) && s.hold(&op.When) {
			operations = append(operations, op)
		}
	}
	return operations
}

// ForUnservedAPIs returns the operations that this install would do if their APIs were served.
func (r *Recognition) ForUnservedAPIs(install Install) []*Operation {
	s, basis := &settings{recognition: r, install: install, found: map[string][]string{}}, r.basis()
	var skipped []*Operation
	for i := range r.Profile.Operations {
		op := &r.Profile.Operations[i]
		if !s.isServed(&op.When) && !slices.ContainsFunc(op.When.NotServed, install.Serves) && len(basis.partsOf(op)) > 0 && s.hold(&op.When) {
			skipped = append(skipped, op)
		}
	}
	return skipped
}

func (s *settings) isServed(when *Condition) bool {
	return !slices.ContainsFunc(when.Served, func(api string) bool { return !s.install.Serves(api) }) && !slices.ContainsFunc(when.NotServed, s.install.Serves)
}

// hold reports whether the condition's settings have the values that it asks for.
func (s *settings) hold(when *Condition) bool {
	is := func(name, pattern string) bool {
		return slices.ContainsFunc(s.values(name), func(value string) bool {
			return slices.ContainsFunc(s.expand(pattern), func(pattern string) bool { return spelling.Matches(pattern, value) })
		})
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
			role.Rules[i].PolicyRule = s.fillRule(role.Rules[i].PolicyRule)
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
