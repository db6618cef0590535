package cluster

import (
	"context"
	"errors"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// The Rancher objects that the checks read.
const (
	RancherWebhooksName = "rancher.cattle.io"
	RestrictedTemplate  = "rancher-restricted"
	serverVersionName   = "server-version"
)

type setting struct {
	Value string `json:"value"`
}

// RancherVersion returns the version of the Rancher that manages the cluster, or "".
func (v *View) RancherVersion(ctx context.Context) string {
	sources := []func(context.Context) (string, error){v.versionSetting, v.proxyVersion, v.agentVersion}
	for _, source := range sources {
		// Downstream, the setting is empty or "dev".
		if version, err := source(ctx); err == nil {
			if _, err := semver.NewVersion(version); err == nil && strings.Contains(version, ".") {
				return version
			}
		}
	}
	return ""
}

func (v *View) versionSetting(ctx context.Context) (string, error) {
	if v.Stored != nil {
		return v.Stored.rancherVersion, nil
	}
	settings := remote[setting, string]{
		client: v.Client, apiVersion: "management.cattle.io/v3", resource: "settings", convert: func(s *setting) string { return s.Value },
	}
	return settings.get(ctx, rbac.Ref{Name: serverVersionName})
}

func (v *View) proxyVersion(ctx context.Context) (string, error) {
	if v.Stored != nil || !strings.HasPrefix(v.Client.Server().Path, "/k8s/clusters/") {
		return "", errors.New("not behind Rancher's proxy")
	}
	return v.Client.RancherVersion(ctx)
}

func (v *View) agentVersion(ctx context.Context) (string, error) {
	agent, err := v.Workload(ctx, "Deployment", rbac.Ref{Namespace: "cattle-system", Name: "cattle-cluster-agent"})
	if err != nil || len(agent.Template.Spec.Containers) == 0 {
		return "", err
	}
	image, _, _ := strings.Cut(agent.Template.Spec.Containers[0].Image, "@")
	return image[strings.LastIndex(image, ":")+1:], nil
}
