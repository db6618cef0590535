package controlplane

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	// Current is the newest Kubernetes release that the tests run on.
	Current = "1.34.3"
	// Oldest has PodSecurityPolicy, and lacks SelfSubjectReview.
	Oldest = "1.24.3"

	// versionVariable picks the release for tests that run on any.
	versionVariable = "RBACDOCTOR_KUBERNETES"
	setupEnvtest    = "sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3"
)

// assets returns a folder with etcd, kube-apiserver and kubectl, and downloads them if it has to.
func assets(version string) (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" {
		return dir, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "rbacdoctor")
	prefix := filepath.Join(cache, "kubernetes-"+version)
	done := filepath.Join(prefix, "complete")
	if _, err := os.Stat(done); err == nil {
		return filepath.Join(prefix, "bin"), nil
	}
	if _, err := exec.LookPath("micromamba"); err == nil {
		_, _ = fmt.Fprintln(os.Stderr, "Installing Kubernetes", version, "from conda-forge into", prefix)
		_, err := output("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge",
			"kubernetes-server="+version, "kubernetes-client="+version, "etcd")
		if err != nil {
			return "", err
		}
		return filepath.Join(prefix, "bin"), os.WriteFile(done, nil, 0o600)
	}
	dir, err := output("go", "run", setupEnvtest, "use", minor(version)+".x", "--bin-dir", filepath.Join(cache, "envtest"), "--print", "path")
	if err != nil {
		return "", fmt.Errorf("%w\nSet KUBEBUILDER_ASSETS to a folder with etcd, kube-apiserver and kubectl, or put micromamba on PATH", err)
	}
	return dir, nil
}

func minor(version string) string { return version[:strings.LastIndex(version, ".")] }

func output(name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}
