package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// namespace returns that of -n, else the context's. Offline it is that of -n, else default:
// files have nothing to do with the current context.
func (a *app) namespace(offline bool) (string, error) {
	namespace := *a.connection.Namespace
	if namespace == "" && !offline {
		// An unusable kubeconfig is reported when connecting.
		namespace, _, _ = a.connection.ToRawKubeConfigLoader().Namespace()
	}
	namespace = cmp.Or(namespace, metav1.NamespaceDefault)
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		return "", fmt.Errorf("%q is not a valid namespace: write it in lower case letters, digits and hyphens", namespace)
	}
	return namespace, nil
}

func (a *app) connect(ctx context.Context) (*cluster.View, error) {
	const advice = "pass --kubeconfig or set KUBECONFIG, or diagnose files with --from"
	loader := a.connection.ToRawKubeConfigLoader()
	config, err := loader.ClientConfig()
	if err != nil && !clientcmd.IsEmptyConfig(err) {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w; %s", err, advice)
	}
	// With no kubeconfig, client-go falls back to localhost:8080, whose refusal would mislead.
	if raw, _ := loader.RawConfig(); err != nil || *a.connection.APIServer == "" && config.Host == clientcmd.ClusterDefaults.Server && !namesServer(raw, config.Host) {
		return nil, errors.New("no kubeconfig with a current context was found: " + advice)
	}
	config.UserAgent = "kubectl-" + pluginName + "/" + a.version
	client, err := probe.ConnectInTurn(ctx, config, a.credentialTurn)
	if err != nil {
		return nil, err
	}
	raw, _ := loader.RawConfig()
	if *a.connection.APIServer == "" {
		a.context = cmp.Or(*a.connection.Context, raw.CurrentContext)
	}
	return cluster.Live(client), nil
}

// connectionFlags returns the flags that lead a printed command to the same cluster. The context is named even if
// it is the current one, which may have changed by the time the command is pasted. No credential is among them.
func (a *app) connectionFlags() []string {
	c := a.connection
	server, err := url.Parse(*c.APIServer)
	if err != nil {
		server = &url.URL{}
	}
	server.User, server.RawQuery = nil, ""
	var flags []string
	for _, flag := range [][2]string{
		{"kubeconfig", *c.KubeConfig}, {"context", cmp.Or(*c.Context, a.context)}, {"cluster", *c.ClusterName}, {"user", *c.AuthInfoName}, {"server", server.String()},
	} {
		if flag[1] != "" {
			flags = append(flags, "--"+flag[0], flag[1])
		}
	}
	return flags
}

func namesServer(config clientcmdapi.Config, server string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(config.Clusters)), func(c *clientcmdapi.Cluster) bool { return c.Server == server })
}
