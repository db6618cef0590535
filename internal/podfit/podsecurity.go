// Package podfit decides whether a pod fits a Pod Security level, a SecurityContextConstraints
// or a PodSecurityPolicy, and finds the weakest one that it does fit. It does no I/O.
package podfit

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
)

// PodSecurity judges pods with the API server's own Pod Security checks.
type PodSecurity struct {
	evaluator policy.Evaluator
	// latest is what "latest" means on the server, whose checks may be fewer than the library's.
	latest api.Version
}

// NewPodSecurity returns a judge for a server of that gitVersion, which may be empty.
func NewPodSecurity(serverVersion string) (*PodSecurity, error) {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		return nil, err
	}
	judge := &PodSecurity{evaluator: evaluator, latest: api.LatestVersion()}
	var major, minor int
	if _, err := fmt.Sscanf(serverVersion, "v%d.%d", &major, &minor); err == nil {
		judge.latest = api.MajorMinorVersion(major, minor)
	}
	return judge, nil
}

// Violation says how the pod breaks the level that a namespace's labels enforce, in the
// server's words. It is empty if the pod fits.
func (p *PodSecurity) Violation(pod *corev1.PodTemplateSpec, namespaceLabels map[string]string) string {
	open := api.LevelVersion{Level: api.LevelPrivileged, Version: api.LatestVersion()}
	// Like the server, take a label that does not parse as restricted.
	enforced, _ := api.PolicyToEvaluate(namespaceLabels, api.Policy{Enforce: open, Audit: open, Warn: open})
	if result := p.evaluate(pod, enforced.Enforce); !result.Allowed {
		return fmt.Sprintf("violates PodSecurity %q: %s", enforced.Enforce, result.ForbiddenDetail())
	}
	return ""
}

// Fitting returns the strictest level that admits the pod, at the version that the labels pin.
func (p *PodSecurity) Fitting(pod *corev1.PodTemplateSpec, namespaceLabels map[string]string) string {
	version, _ := api.ParseVersion(namespaceLabels[api.EnforceVersionLabel])
	for _, level := range []api.Level{api.LevelRestricted, api.LevelBaseline} {
		if p.evaluate(pod, api.LevelVersion{Level: level, Version: version}).Allowed {
			return string(level)
		}
	}
	return string(api.LevelPrivileged)
}

func (p *PodSecurity) evaluate(pod *corev1.PodTemplateSpec, level api.LevelVersion) policy.AggregateCheckResult {
	if p.latest.Older(level.Version) {
		level.Version = p.latest
	}
	return policy.AggregateCheckResults(p.evaluator.EvaluatePod(level, &pod.ObjectMeta, &pod.Spec))
}
