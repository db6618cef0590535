package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/packed"
)

func TestABrokenInstallInEachVendorsLayout(t *testing.T) {
	w := start(t, controlplane.Options{})
	const pod = "app-5d9c7b6f4-x2v7q"
	w.apply(tenant("shop"), deployment("shop/app", asApp, plainContainer), role("app", rule("", "pods,services", "list,watch")), binding("app", "app", "elsewhere/app"),
		"apiVersion: v1\nkind: Pod\nmetadata: "+metadata("shop/"+pod)+"\nspec: {"+asApp+", "+plainContainer+"}",
		"apiVersion: v1\nkind: Secret\nmetadata: "+metadata("shop/key")+"\nstringData: {key: hunter2}")
	_, refusal, _ := strings.Cut(w.refused(by("shop/app", "get pods -A"), "orbidden"), "(Forbidden): ")
	c := collection{w, "shop", pod, "starting\n" + strings.Repeat("Failed to watch: "+strings.TrimSpace(refusal)+"\n", 3)}
	live := w.finds(report.BrokenBinding, report.Error, "sa", "shop/app")

	for name, vendor := range map[string]struct {
		files     packed.Files
		holdsRBAC bool
	}{
		"troubleshoot.sh": {c.troubleshoot(), true}, "support-bundle-kit": {c.supportBundleKit(), true}, "must-gather": {c.mustGather(), false},
		"Rancher logs collector": {c.rancherCollector(), false}, "kubectl cluster-info dump": {c.clusterInfoDump(), false}, "tridentctl logs": {c.tridentLogs(), false},
	} {
		w.sub(name, func(w world) {
			away, bundle := offline(w.T), packed.Save(w.T, "bundle.tar.gz", vendor.files.Tar(w.T))
			d := away.diagnose("explain", bundle)
			if at := d.Denials[0].Location; fmt.Sprint(d.Input.Bundles) != "["+name+"]" || d.Denials[0].Count != 3 || at.Line != 2 || vendor.files[at.File]+vendor.files["./"+at.File] != c.log {
				w.Errorf("got %s", d.stdout)
			}
			args := []string{"explain", bundle}
			if !vendor.holdsRBAC {
				w.contains(away.finds(report.MissingRule, report.Error, args...).Message, "was denied")
				for format, ending := range map[string]string{"table": "\n", "markdown": "\n```\n"} {
					if out := away.run("explain", bundle, "-o", format).stdout; !strings.HasSuffix(out, d.Input.Request+ending) {
						w.Errorf("want the request at the end of:\n%s", out)
					}
				}
				// The customer runs that command.
				request := w.plane.Shell(strings.Replace(d.Input.Request, ",securitycontextconstraints", "", 1))
				request.Dir = w.TempDir()
				w.must(request.Run())
				args = append(args, "--from", filepath.Join(request.Dir, "objects.yaml"))
			}
			if f := away.finds(report.BrokenBinding, report.Error, args...); f.Message != live.Message || f.Remediation.Manifest != live.Remediation.Manifest {
				w.Errorf("got %+v\nlive: %+v", f, live)
			}
			if vendor.holdsRBAC {
				away.finds(report.BrokenBinding, report.Error, "scan", "--from", packed.Save(w.T, "bundle.zip", vendor.files.Zip(w.T)))
				w.contains(text(away.finds(report.BrokenBinding, report.Error, "workload", "deploy/app", "-n", "shop", "--from", vendor.files.Folder(w.T))), "log (3 times)")
			}
		})
	}

	w.sub("the place of a log gives the account", func(w world) {
		nameless := c
		nameless.log = `admission webhook "rancher.cattle.io.namespaces" denied the request: Unauthorized`
		for _, files := range []packed.Files{nameless.troubleshoot(), nameless.rancherCollector()} {
			if f := offline(w.T).finds(report.RancherUpdatePSA, report.Error, "explain", files.Folder(w.T)); f.Subject != "shop/app" {
				w.Errorf("got %+v", f)
			}
		}
	})
	w.sub("broken files and Secrets", func(w world) {
		files := c.troubleshoot()
		for name, content := range map[string]string{"roles/default.json": `{"kind": "RoleList", "items": [{`, "secrets/shop.json": w.kubectl("get", "secrets", "-n", "shop", "-o", "json")} {
			files["support-bundle-2030-01-02T03_04_05/cluster-resources/"+name] = content
		}
		files["secret.yaml"], files["photo.png"] = "kind: Secret\nstringData: {key: *hunter2}", "\x89PNG\x00\x00"
		d := offline(w.T).diagnose("explain", files.Folder(w.T))
		if w.lacks(d.stdout, "hunter2"); d.Input.Broken != 2 || d.problems()[0].Message != live.Message {
			w.Errorf("got %s", d.stdout)
		}
	})
	w.sub("a denial that the objects allow by now", func(w world) {
		w.fix("sa", "shop/app", "--allow-risky")
		w.contains(offline(w.T).clean("explain", c.troubleshoot().Folder(w.T)).stdout, "no longer holds")
	})
}

// inEveryForm wants one result from an archive, from its files as a folder, and from a zip of those on standard input.
func (w world) inEveryForm(path string, args ...string) diagnosis {
	w.Helper()
	files := packed.Read(w.T, path)
	d, folder := w.diagnose(append(args, path)...), files.Folder(w.T)
	if got := w.run(append(args, folder, "-o", "json")...); !slices.Equal(w.diagnose(append(args, folder)...).verdicts(), d.verdicts()) || got.exitCode != d.exitCode {
		w.Errorf("the folder gives:\n%s\nand the archive:\n%s", got.stdout, d.stdout)
	}
	var piped diagnosis
	if w.must(json.Unmarshal([]byte(w.pipe(files.Zip(w.T), append(args, "-", "-o", "json")...).stdout), &piped.Report)); !slices.Equal(piped.verdicts(), d.verdicts()) {
		w.Errorf("the zip gives %v", piped.verdicts())
	}
	return d
}

func (w world) wantNoError(d diagnosis, distributions string) {
	w.Helper()
	if d.Count(report.Error) > 0 || d.Input.Broken > 0 || strings.Join(d.Cluster.Distributions, " ") != distributions {
		w.Errorf("want %s and no error, got:\n%s", distributions, d.stdout)
	}
}

func TestRealBundles(t *testing.T) {
	for name, distributions := range map[string]string{
		"must-gather-4.18-a.tar.gz": "openshift", "must-gather-workloads-only.tar.gz": "openshift", "rancher-logs-rke2-a.tar.gz": "rancher rke2",
		"troubleshoot-k3s-1.31.tar.gz": "k3s", "troubleshoot-kurl-no-rbac.tar.gz": "kubernetes", "support-bundle-kit-harvester.zip": "rke2",
	} {
		offline(t).sub(name, func(w world) {
			path := w.upstream("bundles/" + name)
			w.wantNoError(w.inEveryForm(path, "scan", "--logs", "--from"), distributions)
			d, files := w.inEveryForm(path, "explain"), packed.Read(w.T, path)
			w.wantNoError(d, distributions)
			var found []string
			for _, denied := range d.Denials {
				if line := strings.Split(files[denied.Location.File], "\n")[denied.Location.Line-1]; denied.Kind == "rbac" && strings.Contains(line, denied.User) {
					found = append(found, denied.Verb+" "+denied.Resource+" "+filepath.Base(denied.Location.File))
				}
			}
			switch name {
			case "must-gather-4.18-a.tar.gz":
				w.contains(fmt.Sprint(found), "create events current.log", "get replicasets current.log", "list machineautoscalers current.log", "get operatorpkis current.log", "get configmaps previous.log")
			case "rancher-logs-rke2-a.tar.gz":
				w.contains(d.stdout, "The tool that collected the bundle was refused")
			}
		})
	}
}

func TestClusterInfoDumps(t *testing.T) {
	w := offline(t)
	const sample = "../testdata/bundles/cluster-info-dump"
	want := w.inEveryForm(sample+".tar.gz", "scan", "--from")
	w.wantNoError(want, "kubernetes")
	for _, form := range []string{".json.txt", ".yaml.txt"} {
		for _, path := range []string{sample + form, packed.Save(t, "dump.zip", packed.Files{"dump.txt": w.read(sample + form)}.Zip(t))} {
			if d := w.diagnose("scan", "--from", path); d.Summary != want.Summary || len(d.Subjects) != 4 || d.Input.Request != want.Input.Request {
				t.Errorf("%s: got %s", path, d.stdout)
			}
		}
		const refusal = `admission webhook "rancher.cattle.io.namespaces" denied the request: Unauthorized`
		dump := strings.Replace(w.read(sample+form), "Request log error", refusal+"\nRequest log error", 1)
		f := w.finds(report.RancherUpdatePSA, report.Error, "explain", w.file("dump", strings.ReplaceAll(dump, "\n", "\r\n")))
		if f.Subject != "kube-system/metrics-server" || strings.Split(dump, "\n")[f.Location.Line-1] != refusal {
			t.Errorf("%s: got %+v", form, f)
		}
	}
}

func TestAnyOtherFolder(t *testing.T) {
	w := offline(t)
	const denied = `pods is forbidden: User "system:serviceaccount:web:app" cannot list resource "pods" in API group "" at the cluster scope`
	install := strings.Join([]string{tenant("web"), deployment("web/app", asApp, plainContainer), role("app", rule("", "pods", "list")), binding("app", "app", "elsewhere/app")}, "\n---\n")
	explain := func(files packed.Files) []string {
		return []string{"explain", packed.Save(t, "case.zip", files.Zip(t))}
	}

	w.finds(report.BrokenBinding, report.Error, explain(packed.Files{"install.yaml": install, "app.log": denied, "values.yaml": "a: [b"})...)
	w.contains(w.finds(report.MissingRule, report.Error, explain(packed.Files{"app.yaml": deployment("web/app", asApp, plainContainer), "app.json": `{"error":` + strconv.Quote(denied) + "}"})...).Message, "was denied")

	old := "2030-01-02T03:00:00Z " + denied + "\n2030-01-02T05:00:00Z all is well\n"
	w.contains(w.clean(explain(packed.Files{"app.log": old})...).stdout, "stopped at least 2h", `"lastSeen": "2030-01-02T03:00:00Z"`)
	w.finds(report.MissingRule, report.Error, explain(packed.Files{"app.log": "2030-01-02T03:00:00Z " + denied, "later.log": "2030-02-02T03:00:00Z all is well"})...)
	w.finds(report.MissingRule, report.Error, "explain", w.file("named.log", old))

	// The role is in the file that cannot be read, so it is not known to be missing.
	broken := packed.Files{"app.yaml": strings.Join([]string{tenant("web"), deployment("web/app", asApp, plainContainer), binding("app", "app", "web/app")}, "\n---\n"), "role.yaml": "kind: ClusterRole\nrules: [{"}.Folder(t)
	if d := w.diagnose("scan", "--from", broken); d.exitCode != 2 || len(d.problems()) > 0 || !strings.Contains(d.skips(), "role.yaml, line") {
		t.Errorf("got %s", d.stdout)
	}
	w.fails(w.run("scan", "--from", filepath.Join(broken, "role.yaml")), "not valid YAML")
	w.fails(w.run("explain", w.file("cut.tar.gz", packed.Files{"a.log": strings.Repeat(install, 99), "b.log": old}.Tar(t)[:300])), "truncated")
	w.fails(w.run("explain", t.TempDir()), "no log")

	names := "[" + strings.Repeat("a, ", 400) + "a]"
	wide := w.file("wide.yaml", strings.Replace(install, "elsewhere", "web", 1)+"\n---\n"+role("app", "{verbs: [get], apiGroups: "+names+", resources: "+names+"}"))
	w.contains(w.diagnose("sa", "web/app", "--from", wide).skips(), "limit of 100000 rights")
	w.fails(w.run("sa", "web/app", "--from", wide, "--needs", wide), "limit of 100000 rights")
}
