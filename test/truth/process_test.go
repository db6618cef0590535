//go:build truth

// Package truth runs real operators as processes, with their account's token, and holds their profiles to what they do.
// make truth puts the programs on PATH.
package truth

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// place is where a process finds its credentials, and where it may listen.
type place struct {
	dir, kubeconfig string
	// address and spareAddress are free ports on loopback.
	address, spareAddress string
}

// process is a running operator.
type process struct {
	operator
	place
	plane *controlplane.Plane
	// auditStart is the size of the audit log when it was started.
	auditStart int64
	stop       func()
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func (o operator) start(t *testing.T, plane *controlplane.Plane) *process {
	t.Helper()
	p := &process{operator: o, plane: plane, place: place{dir: t.TempDir(), address: freeAddress(t), spareAddress: freeAddress(t)}}
	p.kubeconfig = filepath.Join(p.dir, "kubeconfig")
	token, err := plane.Client.CoreV1().ServiceAccounts(o.account.Namespace).CreateToken(t.Context(), o.account.Name, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	must(t, err)
	must(t, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: plane.Config.Host, CertificateAuthorityData: plane.Config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"test": {Token: token.Status.Token}},
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	}, p.kubeconfig))
	audit, statErr := os.Stat(plane.AuditLog())
	log, createErr := os.Create(filepath.Join(p.dir, "log"))
	flags, flagsErr := o.localFlags(p.place)
	must(t, statErr, createErr, flagsErr)
	p.auditStart = audit.Size()

	cmd := exec.Command(o.account.Name, slices.Concat(o.args, flags)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.dir, []string{"KUBECONFIG=" + p.kubeconfig, "HOME=" + p.dir}, log, log
	must(t, cmd.Start())
	p.stop = sync.OnceFunc(func() { _, _, _ = cmd.Process.Kill(), cmd.Wait(), log.Close() })
	t.Cleanup(p.stop)
	return p
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return listener.Addr().String()
}

func (p *process) log() string {
	text, _ := os.ReadFile(filepath.Join(p.dir, "log"))
	return string(text)
}

// undone returns the parts of its job that the process has not done for the objects of a namespace, sorted.
func (p *process) undone(namespace string) []string {
	var status []byte
	if answer, err := http.Get("http://" + p.address + p.statusPath); err == nil {
		status, _ = io.ReadAll(answer.Body)
		_ = answer.Body.Close()
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.parts)), func(part string) bool {
		return bytes.Contains(status, []byte(strings.ReplaceAll(p.parts[part], "NAME", namespace)))
	})
}

// requests returns each request on a resource that the process has sent, and whether it was ever refused.
func (p *process) requests(t *testing.T) map[probe.Check]bool {
	t.Helper()
	refused, err := p.plane.RequestsOf(p.account.Username(), p.auditStart)
	must(t, err)
	return refused
}
