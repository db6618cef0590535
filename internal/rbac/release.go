package rbac

import "cmp"

// Release is what an object's labels say of the release that it came with. Most objects have neither label.
type Release struct {
	// Version is usually the program's, and for some charts their own.
	Version string `json:"version,omitempty"`
	// Chart is NAME-VERSION.
	Chart string `json:"chart,omitempty"`
}

// ReleaseOf reads the labels.
func ReleaseOf(labels map[string]string) Release {
	return Release{Version: labels["app.kubernetes.io/version"], Chart: cmp.Or(labels["helm.sh/chart"], labels["chart"])}
}
