package catalog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// The built-in settings.
const (
	namespaceSetting      = "namespace"
	accountSetting        = "account"
	clusterInstallSetting = "clusterInstall"
)

func isBuiltInSetting(name string) bool {
	return name == namespaceSetting || name == accountSetting || name == clusterInstallSetting
}

// Install is what the cluster says of an install. The functions are called only if a profile asks.
type Install struct {
	Account probe.Account
	Serves  func(api string) bool
	// Granted returns the resource names, or the namespaces, of the account's rules for a resource.
	Granted func(Granted) []string
	// ClusterWide reports whether the install evidently is not limited to namespaces.
	ClusterWide func() bool
}

// settings finds each setting's values once.
type settings struct {
	recognition *Recognition
	install     Install
	found       map[string][]string
	// defaults holds the settings of a default install. It is nil in those themselves.
	defaults *settings
}

// differFromDefaults reports whether a setting that has been used so far has another value than by default.
func (s *settings) differFromDefaults() bool {
	for name, values := range s.found {
		if s.defaults != nil && !slices.Equal(values, s.defaults.values(name)) {
			return true
		}
	}
	return false
}

// settingsIn returns the names of the ${settings} in text.
func settingsIn(text string) []string {
	var names []string
	for _, part := range strings.Split(text, "${")[1:] {
		if name, _, closed := strings.Cut(part, "}"); closed {
			names = append(names, name)
		}
	}
	return names
}

// expand returns text once for each combination of its settings' values.
// It comes out empty where a setting is: "${prefix}-lock" with no prefix is no name.
func (s *settings) expand(text string) []string {
	texts := []string{text}
	for _, name := range settingsIn(text) {
		var next []string
		for _, value := range s.values(name) {
			for _, text := range texts {
				if value == "" {
					text = ""
				}
				next = append(next, strings.Replace(text, "${"+name+"}", value, 1))
			}
		}
		texts = next
	}
	return slices.Compact(texts)
}

// values returns at least one value.
func (s *settings) values(name string) []string {
	switch name {
	case namespaceSetting:
		return []string{s.install.Account.Namespace}
	case accountSetting:
		return []string{s.install.Account.Name}
	}
	if s.found[name] == nil {
		if name == clusterInstallSetting {
			s.found[name] = []string{strconv.FormatBool(s.install.ClusterWide())}
		} else {
			s.found[name] = slices.Compact(slices.Sorted(slices.Values(s.lookUp(s.recognition.Profile.Settings[name]))))
		}
	}
	return s.found[name]
}

func (s *settings) lookUp(setting Setting) []string {
	var values []string
	hidden := len(s.recognition.Templates) == 0
	for _, container := range s.recognition.containers {
		given, unreadable := setting.read(container, s.install.Account)
		values, hidden = append(values, given...), hidden || unreadable
	}
	if granted := setting.Granted; len(values) == 0 && granted != nil {
		values = slices.DeleteFunc(s.install.Granted(*granted), func(name string) bool {
			return granted.Like != "" && !spelling.Matches(granted.Like, name)
		})
	}
	if len(values) > 0 {
		return values
	}
	fallback := setting.Default
	if hidden && setting.Assumed != nil {
		fallback = setting.Assumed
	}
	for _, value := range fallback {
		values = append(values, s.expand(value)...)
	}
	if len(values) == 0 {
		return []string{""}
	}
	return values
}
