// Package controlplane runs a real etcd and kube-apiserver on loopback, for tests, benchmarks and the demo.
package controlplane

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// ErrUnavailable means that the binaries at hand cannot do what was asked.
var ErrUnavailable = errors.New("not available with these server binaries")

// Options says how to run the control plane.
type Options struct {
	// Version insists on one release.
	Version string
	// Flags replace those of kube-apiserver.
	Flags map[string]string
	// Aggregation also runs kube-controller-manager, with the one controller that fills aggregated roles.
	Aggregation bool
	// Audit logs every request, for AuditLog.
	Audit bool
}

// Plane is a running control plane.
type Plane struct {
	// Config and Kubeconfig are an administrator's.
	Config     *rest.Config
	Kubeconfig string
	Client     *kubernetes.Clientset

	dir, binaries string
	environment   *envtest.Environment
	manager       *exec.Cmd
	cleanups      []func()
}

// Start starts a control plane. It never reads or writes the user's kubeconfig.
func Start(options Options) (_ *Plane, err error) {
	p := &Plane{}
	if p.binaries, err = assets(cmp.Or(options.Version, os.Getenv(versionVariable), Current)); err != nil {
		return nil, err
	}
	if err := p.check(options); err != nil {
		return nil, err
	}
	if p.dir, err = os.MkdirTemp("", "rbacdoctor-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			p.Stop()
		}
	}()

	ctrllog.SetLogger(logr.Discard())
	p.environment = &envtest.Environment{UseExistingCluster: ptr.To(false), ControlPlaneStartTimeout: time.Minute}
	p.environment.ControlPlane.Etcd = &envtest.Etcd{Path: p.binary("etcd")}
	server := p.environment.ControlPlane.GetAPIServer()
	server.Path, p.environment.ControlPlane.KubectlPath = p.binary("kube-apiserver"), p.binary("kubectl")
	// envtest turns the ServiceAccount plugin off, but real clusters have it.
	flags := server.Configure().Disable("disable-admission-plugins").Set("bind-address", "127.0.0.1")
	flags.Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none").Set("shutdown-send-retry-after", "true")
	if options.Audit {
		policy := filepath.Join(p.dir, "audit.yaml")
		if err := os.WriteFile(policy, []byte("apiVersion: audit.k8s.io/v1\nkind: Policy\nomitStages: [RequestReceived]\nrules: [{level: Metadata}]"), 0o600); err != nil {
			return nil, err
		}
		flags.Set("audit-policy-file", policy).Set("audit-log-path", p.AuditLog())
	}
	for name, value := range options.Flags {
		flags.Set(name, value)
	}
	if _, err := p.environment.Start(); err != nil {
		return nil, fmt.Errorf("starting the control plane from %s: %w", p.binaries, err)
	}
	if p.Config, p.Kubeconfig, err = p.User("admin", "system:masters"); err != nil {
		return nil, err
	}
	if p.Client, err = kubernetes.NewForConfig(p.Config); err != nil {
		return nil, err
	}
	if options.Aggregation {
		p.manager = exec.Command(p.binary("kube-controller-manager"), "--kubeconfig", p.Kubeconfig,
			"--controllers=clusterrole-aggregation", "--leader-elect=false", "--secure-port=0")
		if err := p.manager.Start(); err != nil {
			return nil, err
		}
	}
	return p, p.waitUntilReady(options)
}

func (p *Plane) check(options Options) error {
	if _, err := os.Stat(p.binary("kube-controller-manager")); options.Aggregation && err != nil {
		return fmt.Errorf("kube-controller-manager is %w (%s)", ErrUnavailable, p.binaries)
	}
	if options.Version == "" {
		return nil
	}
	version, err := output(p.binary("kube-apiserver"), "--version")
	if err == nil && !strings.Contains(version, "v"+minor(options.Version)+".") {
		err = fmt.Errorf("release %s is %w (%s)", minor(options.Version), ErrUnavailable, version)
	}
	return err
}

// waitUntilReady waits for the built-in roles and namespaces, which come after the server is healthy.
func (p *Plane) waitUntilReady(options Options) error {
	return Eventually(func() error {
		if _, err := p.Client.RESTClient().Get().AbsPath("/readyz").DoRaw(context.Background()); err != nil {
			return err
		}
		if _, err := p.Client.CoreV1().Namespaces().Get(context.Background(), metav1.NamespaceDefault, metav1.GetOptions{}); err != nil || !options.Aggregation {
			return err
		}
		view, err := p.Client.RbacV1().ClusterRoles().Get(context.Background(), "view", metav1.GetOptions{})
		if err == nil && len(view.Rules) == 0 {
			err = errors.New("the role view is not aggregated yet")
		}
		return err
	})
}

func (p *Plane) binary(name string) string { return filepath.Join(p.binaries, name) }

// Dir returns a folder that is removed by Stop.
func (p *Plane) Dir() string { return p.dir }

// AuditLog returns the path of the audit log.
func (p *Plane) AuditLog() string { return filepath.Join(p.dir, "audit.log") }

// Defer has Stop call the function.
func (p *Plane) Defer(cleanup func()) { p.cleanups = append(p.cleanups, cleanup) }

// Stop ends the processes and removes their files.
func (p *Plane) Stop() {
	if p.manager != nil && p.manager.Process != nil {
		_ = p.manager.Process.Kill()
		_ = p.manager.Wait()
	}
	if p.environment != nil {
		_ = p.environment.Stop()
	}
	for _, cleanup := range p.cleanups {
		cleanup()
	}
	_ = os.RemoveAll(p.dir)
}

// User returns the connection of a user with a client certificate, and the path of its kubeconfig.
func (p *Plane) User(name string, groups ...string) (*rest.Config, string, error) {
	user, err := p.environment.AddUser(envtest.User{Name: name, Groups: groups}, &rest.Config{QPS: -1, WarningHandler: rest.NoWarnings{}})
	if err != nil {
		return nil, "", err
	}
	kubeconfig, err := user.KubeConfig()
	if err != nil {
		return nil, "", err
	}
	path := filepath.Join(p.dir, url.PathEscape(name)+".kubeconfig")
	return user.Config(), path, os.WriteFile(path, kubeconfig, 0o600)
}

// Kubectl runs the real kubectl as the administrator. An error holds what it printed.
func (p *Plane) Kubectl(stdin string, args ...string) (string, error) {
	cmd := exec.Command(p.binary("kubectl"), append([]string{"--kubeconfig", p.Kubeconfig, "--cache-dir", filepath.Join(p.dir, "cache")}, args...)...)
	cmd.Stdin = strings.NewReader(stdin)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return string(out), errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return string(out), nil
}

// Shell runs a command line in which kubectl is the administrator's.
func (p *Plane) Shell(line string, path ...string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", line)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+p.Kubeconfig, "HOME="+p.dir,
		"PATH="+strings.Join(append(path, p.binaries, os.Getenv("PATH")), string(os.PathListSeparator)))
	return cmd
}

// Eventually retries until the function succeeds: the server's caches follow a write by a moment.
func Eventually(try func() error) error {
	var err error
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if err = try(); err == nil {
			break
		}
	}
	return err
}
