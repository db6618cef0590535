package catalog

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Reads returns the labels of a pod template, and the arguments and variables of each container,
// that a diagnosis reads. A snapshot keeps those alone.
func (c *Catalog) Reads(account probe.Account, template *corev1.PodTemplateSpec) (map[string]string, map[string]corev1.Container) {
	labels, containers := map[string]string{}, map[string]corev1.Container{}
	repositories, hasOwnProfile := repositoriesOf([]*corev1.PodTemplateSpec{template}), false
	for _, e := range c.entries {
		named := e.Match.nameFit(account) > 0
		if !named && !e.Match.mayBeAmong(repositories) {
			continue
		}
		for _, container := range containersOf(template) {
			if _, isImage := tagIfAmong(container.Image, e.Match.Images, false); !isImage && !named {
				continue
			}
			profile, err := e.load()
			if err != nil {
				continue
			}
			for key := range profile.Match.Labels {
				if value, present := template.Labels[key]; present {
					labels[key] = value
				}
			}
			containers[container.Name], hasOwnProfile = profile.keep(containers[container.Name], container, account), hasOwnProfile || !e.Sidecar
		}
	}
	// Without a profile, the flags for leader election are read too. Any container that no profile reads will do to hold them.
	spare := slices.IndexFunc(template.Spec.Containers, func(c corev1.Container) bool { _, isRead := containers[c.Name]; return !isRead })
	if elects, namespace := Election(template, account); !hasOwnProfile && elects != "" && spare >= 0 {
		onOrOff, where := electionSettings()
		containers[template.Spec.Containers[spare].Name] = corev1.Container{Args: []string{onOrOff.Flags[0] + "=" + elects, where.Flags[0] + "=" + namespace}}
	}
	return labels, containers
}

// keep adds to kept what the profile reads of the container, with variables filled in.
func (p *Profile) keep(kept corev1.Container, container *corev1.Container, account probe.Account) corev1.Container {
	clues := slices.Concat(p.Match.Args, p.Match.NotArgs)
	for _, word := range Words(container) {
		for _, form := range []string{word, path.Base(word)} {
			if slices.Contains(clues, form) {
				kept.Args = append(kept.Args, form)
			}
		}
	}
	for _, setting := range p.Settings {
		for _, flag := range flagsOf(container, setting.Flags) {
			value, known := expandVariables(flag.value, container.Env, account)
			if !known {
				value = "$(UNREADABLE)"
			}
			kept.Args = append(kept.Args, flag.name+"="+value)
		}
		if setting.Env == "" || slices.ContainsFunc(kept.Env, func(v corev1.EnvVar) bool { return v.Name == setting.Env }) {
			continue
		}
		if value, known := expandVariables("$("+setting.Env+")", container.Env, account); known {
			kept.Env = append(kept.Env, corev1.EnvVar{Name: setting.Env, Value: value})
		} else if _, unreadable := setting.read(container, account); unreadable {
			kept.Env = append(kept.Env, corev1.EnvVar{Name: setting.Env, ValueFrom: &corev1.EnvVarSource{}})
		}
	}
	slices.Sort(kept.Args)
	kept.Args = slices.Compact(kept.Args)
	slices.SortFunc(kept.Env, func(a, b corev1.EnvVar) int { return strings.Compare(a.Name, b.Name) })
	return kept
}
