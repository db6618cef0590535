package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

// upstream returns a file of the real installs, which are not part of the project.
func (w world) upstream(name string) string {
	w.Helper()
	dir := os.Getenv("RBACDOCTOR_UPSTREAM")
	if dir == "" {
		w.Skip("RBACDOCTOR_UPSTREAM does not name a folder of real installs")
	}
	return filepath.Join(dir, name)
}

func (w world) read(path string) string {
	w.Helper()
	data, err := os.ReadFile(path)
	w.must(err)
	return string(data)
}

func (w world) installs() (together, alone []string) {
	together = strings.Fields(w.read(w.upstream("DEFAULTS")))
	files, err := filepath.Glob(w.upstream("*.yaml"))
	w.must(err)
	for _, file := range files {
		if !slices.Contains(together, filepath.Base(file)) {
			alone = append(alone, filepath.Base(file))
		}
	}
	return together, alone
}

// scansClean waits for the aggregated roles to fill.
func (w world) scansClean() diagnosis {
	w.Helper()
	_ = controlplane.Eventually(func() error {
		if w.run("scan", "-A", "--fail-on", "warning").exitCode != 0 {
			return errors.New("not clean")
		}
		return nil
	})
	return w.clean("scan", "-A")
}

func TestRealInstalls(t *testing.T) {
	together, alone := offline(t).installs()
	w := start(t, controlplane.Options{Aggregation: true})
	w.apply(namespace("default"), namespace("kube-system"))

	w.sub("the defaults together", func(w world) {
		for _, file := range together {
			w.applyForNow(w.read(w.upstream(file)))
		}
		scan := w.scansClean()
		stored := offline(w.T).clean("scan", "-A", "--from", w.file("snapshot.json", w.run("snapshot").stdout))
		if stored.Summary != scan.Summary || !slices.Equal(stored.verdicts(), scan.verdicts()) {
			w.Errorf("the snapshot gives %+v, the cluster %+v", stored.Summary, scan.Summary)
		}
		w.everyAccountWithRightsHasAProfile(together)
		w.clean("scan", "-A", "--fail-on", "incomplete")

		// With something to find, a scan and sa must agree.
		w.removeResource("trident-operator", "secrets")
		w.kubectl("delete", "clusterrolebinding", "kube-state-metrics", "keda-operator")
		scan = w.diagnose("scan", "-A")
		var each []string
		for _, s := range scan.Subjects {
			each = append(each, w.diagnose("sa", s.Namespace+"/"+s.Name).verdicts()...)
		}
		if got := scan.verdicts(); len(scan.problems()) < 3 || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(each))) {
			w.Errorf("scan gives %v\nsa gives %v", got, each)
		}
	})
	w.sub("in other namespaces, with release prefixes, from another registry", func(w world) {
		for _, file := range together {
			objects, err := controlplane.Objects(w.read(w.upstream(file)))
			w.must(err)
			w.applyForNow(relocated(w, objects))
		}
		w.lacks(w.scansClean().stdout, "is assumed")
	})
	for _, file := range alone {
		w.sub(file, func(w world) {
			w.applyForNow(w.read(w.upstream(file)))
			w.scansClean()
		})
	}
	w.sub("an older cert-manager with its ClusterRoleBindings deleted", func(w world) {
		w.applyForNow(w.damaged(w.upstream("releases/cert-manager/1.20.3.yaml"), deleteClusterRoleBindings))
		d := w.diagnose("sa", "cert-manager/cert-manager")
		if f := d.Findings[0]; d.exitCode != 1 || f.Code != report.BrokenBinding || f.Severity != report.Error {
			w.Errorf("got exit code %d and %v", d.exitCode, d.verdicts())
		}
		w.contains(d.stdout, "ClusterRole cert-manager-controller-certificates holds", "ClusterRole cert-manager-controller-ingress-shim holds")
	})
	w.sub("Argo CD bound in another namespace", func(w world) {
		const controller = "argocd/argocd-application-controller"
		w.applyForNow(w.damaged(w.upstream("argo-cd.yaml"), misdirectClusterRoleBindings))
		f := w.finds(report.BrokenBinding, report.Error, "sa", controller)
		if f.Remediation.Manifest != "" {
			w.Errorf("the sample is offered as the cure:\n%s", f.Remediation.Manifest)
		}
		w.runCommands(f)
		w.succeeds(by(controller, "get storageclasses"))
		w.clean("sa", controller)
	})
	w.sub("what kubectl get shows of a healthy KEDA", func(w world) {
		w.applyForNow(w.read(w.upstream("keda.yaml")))
		diagnose := func(gets ...string) diagnosis {
			args := []string{"sa", "keda/keda-operator"}
			for _, get := range gets {
				args = append(args, "--from", w.file("dump.yaml", w.kubectl(strings.Fields(get)...)))
			}
			return offline(w.T).diagnose(args...)
		}
		const all = "get all -n keda -o yaml"
		d := diagnose(all)
		if d.exitCode != 2 || d.Summary.Denied > 0 || len(d.Findings) > 0 {
			w.Errorf("want unknown checks and exit code 2, got %+v", d.result)
		}
		advised := regexp.MustCompile(`kubectl (get \S+ -A -o yaml)`).FindStringSubmatch(d.skips())
		if d = diagnose(all, advised[1]); d.exitCode != 0 || !d.Summary.Complete {
			w.Errorf("with the output of %q, got %+v", advised[0], d.result)
		}
	})
	w.sub("the CSVs", realCSVs)
	w.sub("on the Rancher stand-in", func(w world) {
		w.must(standin.Rancher{Minor: 9}.Install(w.plane))
		for file, account := range map[string]string{
			"trident-operator.yaml": "trident/trident-operator", "tigera-operator.yaml": "tigera-operator/tigera-operator", "gatekeeper.yaml": fixtures.LabelJob().Account.String(),
		} {
			w.applyForNow(w.read(w.upstream(file)))
			w.contains(text(w.finds(report.RancherUpdatePSA, report.Error, "sa", account)), rancherWords)
			w.fix("sa", account)
			w.clean("sa", account)
		}
	})
}

func (w world) everyAccountWithRightsHasAProfile(files []string) {
	for line := range strings.Lines(w.read(w.upstream("COUNTS.tsv"))) {
		if fields := strings.Fields(line); slices.Contains(files, fields[0]) && fields[2] != "0" {
			if d := w.clean("sa", fields[1]); len(d.Subjects[0].Profiles) == 0 || d.Summary.Checks == 0 {
				w.Errorf("%s has no profile", fields[1])
			}
		}
	}
}

// relocated moves an install as its chart would for another namespace, release and registry.
func relocated(w world, objects []*unstructured.Unstructured) string {
	var documents, pairs []string
	prefixed := regexp.MustCompile(`^(cert-manager|external-dns|external-secrets|velero|sealed-secrets|cluster-autoscaler)`)
	for _, object := range objects {
		data, err := json.Marshal(object)
		w.must(err)
		documents = append(documents, string(data))
		if name := object.GetName(); object.GetKind() == "Namespace" && name != "kube-system" && name != "default" {
			for _, form := range []string{`"namespace":"%s"`, `"kind":"Namespace","metadata":{"name":"%s"`, `amespace=%s"`, `"resourceNames":["%s"],"resources":["namespaces"]`, `"ns","%s"`, `AMESPACE","value":"%s"`} {
				pairs = append(pairs, fmt.Sprintf(form, name), fmt.Sprintf(form, "moved-"+name))
			}
			documents = append(documents, namespace("moved-"+name))
		} else if object.GetKind() == "ServiceAccount" && prefixed.MatchString(name) {
			for _, form := range []string{`"name":"%s"`, `"serviceAccountName":"%s"`} {
				pairs = append(pairs, fmt.Sprintf(form, name), fmt.Sprintf(form, "prod-"+name))
			}
		}
	}
	pairs = append(pairs, "registry.example/", "mirror.internal:5000/cache/")
	for i := range documents {
		var object unstructured.Unstructured
		w.must(yaml.Unmarshal([]byte(strings.NewReplacer(pairs...).Replace(documents[i])), &object.Object))
		data, err := yaml.Marshal(object.Object)
		w.must(err)
		documents[i] = string(data)
	}
	return strings.Join(documents, "---\n")
}

// realCSVs installs each CSV as OLM would, in each mode that it supports.
func realCSVs(w world) {
	w.serveCSVs()
	files, err := filepath.Glob(w.upstream("csv/*.yaml"))
	w.must(err)
	for _, file := range files {
		type permission struct {
			ServiceAccountName string
			Rules              []json.RawMessage
		}
		var parsed struct {
			Spec struct {
				InstallModes []struct {
					Type      string
					Supported bool
				}
				Install struct {
					Spec struct{ Permissions, ClusterPermissions []permission }
				}
			}
		}
		w.must(yaml.Unmarshal([]byte(w.read(file)), &parsed))
		offline(w.T).clean("scan", "--from", file)
		for _, mode := range parsed.Spec.InstallModes {
			if !mode.Supported {
				continue
			}
			w.sub(filepath.Base(file)+" "+mode.Type, func(w world) {
				targets, scope := "olm", "olm/"
				if mode.Type == "AllNamespaces" {
					targets, scope = "", ""
				}
				objects, err := controlplane.Objects(w.read(file))
				w.must(err)
				objects[0].SetNamespace("olm")
				objects[0].SetAnnotations(map[string]string{"olm.targetNamespaces": targets})
				installed, err := yaml.Marshal(objects[0].Object)
				w.must(err)
				w.applyForNow(namespace("olm"), string(installed))
				var grants, accounts []string
				for prefix, permissions := range map[string][]permission{scope + "own-": parsed.Spec.Install.Spec.Permissions, "wide-": parsed.Spec.Install.Spec.ClusterPermissions} {
					for _, p := range permissions {
						rules, _ := json.Marshal(p.Rules)
						accounts = append(accounts, "olm/"+p.ServiceAccountName)
						grants = append(grants, grant(prefix+p.ServiceAccountName, "olm/"+p.ServiceAccountName, string(rules[1:len(rules)-1])))
						w.applyForNow(serviceAccount("olm/" + p.ServiceAccountName))
					}
				}
				if d := w.diagnose("sa", accounts[0]); d.exitCode != 1 {
					w.Errorf("with no roles: %+v", d.Summary)
				}
				w.applyForNow(grants...)
				for _, account := range accounts {
					w.clean("sa", account)
					w.clean("sa", account, "--needs", file)
				}
			})
		}
	}
}

func TestRealManifestsWithNoCluster(t *testing.T) {
	w := offline(t)
	for _, file := range []string{"trident-operator.yaml", "trident-operator-23.04.yaml", "tigera-operator.yaml"} {
		w.finds(report.RancherUpdatePSA, report.Error, "scan", "-A", "--from", w.upstream(file), "--distro", "rancher")
	}
	if d := w.clean("scan", "-A", "--from", w.upstream("trident-operator-rancher.yaml"), "--distro", "rancher"); len(d.Findings) > 0 {
		t.Errorf("got %v", d.verdicts())
	}
	w.contains(fmt.Sprint(w.diagnose("scan", "--from", w.upstream("gatekeeper-operator-0.2.1.yaml"), "--distro", "openshift").verdicts()), "escalation error [use securitycontextconstraints")
	w.lacks(w.diagnose("scan", "--from", w.upstream("gatekeeper-operator.yaml"), "--distro", "openshift").stdout, "escalation")

	drafted := w.file("profile.yaml", w.pipe("", "catalog", "draft", "-f", w.upstream("csv/keda.yaml"), "--account", "keda/keda-olm-operator").stdout)
	if d := w.clean("sa", "keda/keda-olm-operator", "--from", w.upstream("csv/keda.yaml"), "--catalog", drafted); len(d.Subjects[0].Profiles) != 1 {
		t.Errorf("the drafted profile was not recognised: %+v", d.Subjects)
	}
}
