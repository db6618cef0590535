package rbac

import (
	"cmp"
	"strings"
)

// Release is what an object's labels and annotations say of the install that it came with. Many objects say nothing.
type Release struct {
	// Name is the Helm release's, or else the instance label, which some installers set to other things.
	Name string `json:"name,omitempty"`
	// App names the program.
	App string `json:"app,omitempty"`
	// Version is usually the program's, and for some charts their own.
	Version string `json:"version,omitempty"`
	// Chart is NAME-VERSION.
	Chart string `json:"chart,omitempty"`
}

// HelmReleaseAnnotation is put on each object by helm install, and not by helm template.
const HelmReleaseAnnotation = "meta.helm.sh/release-name"

// ReleaseOf reads an object's labels and annotations.
func ReleaseOf(labels, annotations map[string]string) Release {
	return Release{
		Name:    cmp.Or(annotations[HelmReleaseAnnotation], labels["release"], labels["app.kubernetes.io/instance"]),
		App:     cmp.Or(labels["app.kubernetes.io/name"], labels["app"], labels["k8s-app"]),
		Version: labels["app.kubernetes.io/version"],
		Chart:   cmp.Or(labels["helm.sh/chart"], labels["chart"]),
	}
}

// ChartVersion returns the version in a chart label, or "". A chart's name may hold hyphens and digits too.
func ChartVersion(label string) string {
	for rest := label; rest != ""; _, rest, _ = strings.Cut(rest, "-") {
		word, _, _ := strings.Cut(strings.TrimPrefix(rest, "v"), "-")
		if strings.Count(word, ".") >= 2 && word[0] >= '0' && word[0] <= '9' {
			return rest
		}
	}
	return ""
}

// Or fills in what the release leaves empty.
func (r Release) Or(other Release) Release {
	return Release{Name: cmp.Or(r.Name, other.Name), App: cmp.Or(r.App, other.App), Version: cmp.Or(r.Version, other.Version), Chart: cmp.Or(r.Chart, other.Chart)}
}

// IsSame reports whether both objects came with one install: it has one name, and no label shows another version of it.
func (r Release) IsSame(other Release) bool {
	return r.Name != "" && r.Name == other.Name && !r.IsOther(other)
}

// IsOther reports whether the objects are seen to have come with two installs, or with two versions of one.
func (r Release) IsOther(other Release) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	return differ(r.Name, other.Name) || r.App == other.App && differ(r.Chart, other.Chart)
}
