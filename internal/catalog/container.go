package catalog

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// read returns the values that a container passes, and whether it passes one that cannot be read.
func (setting Setting) read(container *corev1.Container, account probe.Account) (values []string, unreadable bool) {
	var given []string
	for _, flag := range flagsOf(container, setting.Flags) {
		given = append(given, flag.value)
	}
	if len(given) == 0 && setting.Env != "" {
		if slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == setting.Env }) {
			given = []string{"$(" + setting.Env + ")"}
		}
		unreadable = len(container.EnvFrom) > 0
	}
	for _, value := range given {
		value, known := expandVariables(value, container.Env, account)
		if !known {
			unreadable = true
			continue
		}
		if setting.Pattern != "" {
			match := regexp.MustCompile(setting.Pattern).FindStringSubmatch(value)
			if match == nil {
				continue
			}
			value = match[1]
		}
		for item := range strings.SplitSeq(value, ",") {
			// Operators take * for all namespaces.
			if item = strings.Trim(item, "\"' \n"); item == "*" {
				item = ""
			}
			if item != "" || !strings.Contains(value, ",") {
				values = append(values, item)
			}
		}
	}
	return values, unreadable
}

type flag struct{ name, value string }

// flagsOf finds the named flags. Go's flag package takes one dash or two, so either matches.
func flagsOf(container *corev1.Container, names []string) []flag {
	var flags []flag
	line := Words(container)
	for i, word := range line {
		name, value, hasValue := strings.Cut(word, "=")
		isFlag := strings.HasPrefix(name, "-")
		if !slices.ContainsFunc(names, func(want string) bool {
			return isFlag == strings.HasPrefix(want, "-") && isFlagNamed(strings.TrimLeft(want, "-"), strings.TrimLeft(name, "-"))
		}) {
			continue
		}
		switch {
		case hasValue:
		case i+1 < len(line) && (!strings.HasPrefix(line[i+1], "-") || strings.Trim(line[i+1][1:], "0123456789") == "" && line[i+1] != "-"):
			value = line[i+1]
		default:
			value = "true"
		}
		flags = append(flags, flag{name, value})
	}
	return flags
}

// isFlagNamed compares a flag's name with a setting's. A dotted name is a path into a configuration,
// which programs take in any case, and which may end in * for everything below it.
func isFlagNamed(want, name string) bool {
	if !strings.Contains(want, ".") {
		return want == name
	}
	return spelling.Matches(strings.ToLower(want), strings.ToLower(name))
}

// expandVariables replaces each $(NAME) as the kubelet does. A variable sees only those before it.
func expandVariables(text string, env []corev1.EnvVar, account probe.Account) (string, bool) {
	// Variables that repeat one another could otherwise grow without bound.
	const maxLength = 1 << 16
	for i, variable := range slices.Backward(env) {
		reference := "$(" + variable.Name + ")"
		if !strings.Contains(text, reference) {
			continue
		}
		value, known := valueOf(&env[i], account)
		if !known || len(text)+strings.Count(text, reference)*len(value) > maxLength {
			return "", false
		}
		text = strings.ReplaceAll(text, reference, value)
	}
	// What is left is for a shell to fill in.
	return text, !strings.Contains(text, "$")
}

func valueOf(variable *corev1.EnvVar, account probe.Account) (string, bool) {
	switch source := variable.ValueFrom; {
	case source == nil:
		return variable.Value, true
	case source.FieldRef != nil && source.FieldRef.FieldPath == "metadata.namespace":
		return account.Namespace, true
	case source.FieldRef != nil && source.FieldRef.FieldPath == "spec.serviceAccountName":
		return account.Name, true
	}
	return "", false
}
