package distro

import (
	"fmt"
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	openShift := []string{SCCGroup, routeGroup, openShiftConfigGroup}
	for want, facts := range map[string]Facts{
		"kubernetes":           {GitVersion: "v1.34.3", Groups: []string{"apps", "auto.gke.io", "notmanagement.cattle.io", routeGroup}},
		"rancher rke2":         {GitVersion: "v1.30.4+rke2r1", Groups: []string{RancherGroup}},
		"rancher":              {RancherWebhooks: []string{RancherWebhook}},
		"openshift":            {Groups: openShift},
		"openshift rosa":       {Groups: append([]string{"upgrade.managed.openshift.io"}, openShift...)},
		"openshift aro":        {Groups: append([]string{"aro.openshift.io"}, openShift...)},
		"openshift microshift": {Groups: openShift[:2]},
		"eks":                  {GitVersion: "v1.31.0-eks-a737599"},
		"gke":                  {GitVersion: "v1.25.8-gke.1000", Groups: []string{"auto.gke.io"}},
		"gke gke-autopilot":    {GitVersion: "v1.30.8-gke.1000", HasAutopilotWebhook: true},
		"aks":                  {Host: "prod-1234.hcp.westeurope.azmk8s.io"},
		"k3s":                  {GitVersion: "v1.30.4+k3s1"},
		"k0s":                  {Groups: []string{"helm.k0sproject.io"}},
		"tanzu":                {GitVersion: "v1.26.5+vmware.2"},
	} {
		if got := strings.Join(Detect(facts).Names(), " "); got != want {
			t.Errorf("%+v gave %q, want %q", facts, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	if set, err := Parse([]string{"rosa", "Rancher@2.9"}); err != nil || fmt.Sprint(set) != "[{rancher 2.9} {openshift } {rosa }]" {
		t.Errorf("got %v (%v)", set, err)
	}
	for _, bad := range []string{"ranger", "rancher@new", "rancher@"} {
		if _, err := Parse([]string{bad}); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestNamespaceWrite(t *testing.T) {
	label := Metadata{Labels: map[string]string{"pod-security.kubernetes.io/warn-version": "latest"}}
	project := Metadata{Annotations: map[string]string{ProjectAnnotation: "c-1:p-1"}}
	const updatePSA = "updatepsa projects.management.cattle.io"
	for _, c := range []struct {
		version      string
		set, current Metadata
		want         string
	}{
		{"2.7.1", label, Metadata{}, ""},
		{"2.7.2", label, Metadata{}, updatePSA},
		{"2.9.0", label, label, updatePSA + " warning"},
		{"2.9.0", Metadata{Labels: map[string]string{"pod-security.kubernetes.io/other": "x"}}, Metadata{}, ""},
		{"2.11.3", label, project, updatePSA},
		{"v2.12.0-rc1", label, project, updatePSA + ` "p-1" in namespace c-1`},
		{"", label, project, updatePSA + " or named"},
		{"2.7.3", project, Metadata{}, ""},
		{"2.7.4", project, Metadata{}, `manage-namespaces projects.management.cattle.io "p-1"`},
	} {
		got := ""
		for _, need := range (Set{{Rancher, c.version}}).NamespaceWrite(NamespaceWrite{Namespace: "web", Set: c.set, Current: c.current}) {
			got += strings.TrimSpace(fmt.Sprint(need.Check, " ", need.Severity)) + strings.Repeat(" or named", len(need.Unless))
		}
		if got != c.want {
			t.Errorf("%+v gave %q", c, got)
		}
	}
	if needs := (Set{{Name: OpenShift}}).NamespaceWrite(NamespaceWrite{Set: label}); needs != nil {
		t.Errorf("without Rancher it costs %v", needs)
	}
}

func TestRestrictedExemptions(t *testing.T) {
	for version, want := range map[string]int{"2.7.6": 20, "2.7.7": 22, "2.11.9": 22, "2.12.0": 23, "2.13.1": 24, "2.14.0": 23, "": 0} {
		if got, known := (Set{{Rancher, version}}).RestrictedExemptions(); len(got) != want || known != (version != "") {
			t.Errorf("%q has %d exemptions, want %d", version, len(got), want)
		}
	}
}
