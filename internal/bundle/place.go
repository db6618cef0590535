package bundle

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// longQuiet is how long a denial must have stopped to count as over. A controller retries at least every 17 minutes.
const longQuiet = time.Hour

// placedLogs gives each log its pod and account, and each denial how long it has been quiet.
func (r *reader) placedLogs() []Log {
	if len(r.logs) == 0 {
		return nil
	}
	pods, collected := r.indexPods(), r.timeOfCollection()
	logs := make([]Log, len(r.logs))
	for i := range r.logs {
		source := &r.logs[i]
		l := Log{Namespace: source.namespace, About: source.event, IsEvent: source.event != "" || source.holds == complaints || source.holds == output, Found: source.found}
		if pod := pods.of(source); source.event == "" && pod.Name != "" {
			l.Namespace, l.About = pod.Namespace, "Pod/"+pod.Name
			if name := r.accounts[pod]; name != "" {
				l.Account, _ = probe.ParseAccount(pod.Namespace+"/"+name, "")
			}
		}
		troubled := false
		if len(l.Found.Denials) > 0 && l.About != "" {
			if w := pods.workloadOf(l.Namespace, l.About); w != nil && !w.IsStaticPod() {
				l.Account, troubled = w.Account(), !w.Finished && (w.Unready || !w.HasPods)
			}
		}
		for j := range l.Found.Denials {
			d := &l.Found.Denials[j]
			quiet := d.LastAt.Until(l.Found.End)
			// A pod that has failed on a denial says no more, however long ago that was.
			if source.ofVendor && !troubled {
				quiet = max(quiet, quietUntil(d.LastAt, collected))
			}
			if d.Writer, d.Unasked = l.Account, !source.named; quiet >= longQuiet && !source.named {
				d.Quiet = quiet
			}
		}
		logs[i] = l
	}
	return logs
}

// timeOfCollection is the one that a bundle states, or else its newest.
func (r *reader) timeOfCollection() time.Time {
	newest := r.newestEvent
	for i := range r.logs {
		if end := r.logs[i].found.End; r.logs[i].ofVendor && end.Zoned && end.After(newest) {
			newest = end.Time
		}
	}
	return cmp.Or(r.collected, newest)
}

// quietUntil returns the least time that may lie between a stamp and the collection.
func quietUntil(last denial.Stamp, collected time.Time) time.Duration {
	const furthestZone = 12 * time.Hour
	if last.IsZero() || collected.IsZero() {
		return 0
	}
	at := last.Time
	if at.Year() == 0 {
		if at = at.AddDate(collected.Year(), 0, 0); at.After(collected.AddDate(0, 1, 0)) {
			at = at.AddDate(-1, 0, 0)
		}
	}
	if !last.Zoned {
		at = at.Add(furthestZone)
	}
	return collected.Sub(at)
}

// podIndex finds the pod that a log's path names.
type podIndex struct {
	// byName has each pod under its name, and under NAMESPACE-NAME.
	byName      map[string][]rbac.Ref
	inNamespace map[string][]*cluster.Workload
}

func (r *reader) indexPods() podIndex {
	index := podIndex{byName: map[string][]rbac.Ref{}, inNamespace: map[string][]*cluster.Workload{}}
	add := func(pod rbac.Ref) {
		for _, name := range []string{pod.Name, pod.Namespace + "-" + pod.Name} {
			index.byName[name] = distinct.Append(index.byName[name], pod)
		}
	}
	for w := range r.objects.Workloads() {
		if index.inNamespace[w.Namespace] = append(index.inNamespace[w.Namespace], w); w.Kind == "Pod" {
			add(w.Ref)
		}
	}
	for pod := range r.accounts {
		add(pod)
	}
	return index
}

// of returns the pod that the layout gives, or else the only one whose name is a part of the path.
func (x podIndex) of(l *unplacedLog) rbac.Ref {
	if l.namespace != "" || l.named {
		return rbac.Ref{Namespace: l.namespace, Name: l.pod}
	}
	parts := strings.FieldsFunc(l.file, func(r rune) bool { return strings.ContainsRune(`/\_.`, r) })
	slices.Reverse(parts)
	for _, part := range append([]string{l.pod}, parts...) {
		if pods := x.byName[strings.TrimSuffix(part, "-previous")]; len(pods) == 1 {
			return pods[0]
		}
	}
	return rbac.Ref{}
}

// workloadOf returns the object KIND/NAME, or else the controller that has made it, or nil.
func (x podIndex) workloadOf(namespace, about string) *cluster.Workload {
	var controller *cluster.Workload
	_, name, _ := strings.Cut(about, "/")
	for _, w := range x.inNamespace[namespace] {
		if w.Kind+"/"+w.Name == about {
			return w
		}
		if strings.HasPrefix(name, w.Name+"-") && w.Offspring().MatchString(about) && (controller == nil || len(w.Name) > len(controller.Name)) {
			controller = w
		}
	}
	return controller
}
