package bundle

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Log is what one log or one event shows.
type Log struct {
	// About is KIND/NAME of the pod that wrote it, or of the event's object. It is empty if that is not known.
	Namespace, About string
	IsEvent          bool
	// Account is the one that this object runs as, if that is known.
	Account probe.Account
	Found   denial.Result
}

// unplacedLog is a Log with only what its path says of its pod. The objects may come later in the archive.
type unplacedLog struct {
	file, namespace, pod string
	linesBefore          int
	holds                content
	// named marks a file that the user has named, and ofVendor one in a vendor's bundle.
	named, ofVendor bool
	// event is KIND/NAME of an event's object.
	event string
	found denial.Result
}

// maxDenials bounds the memory of all logs together. Many of them repeat one another.
const maxDenials = 5 * denial.MaxDenials

func (r *reader) readLog(l unplacedLog, text io.Reader) (err error) {
	l.found, err = r.scanner().Scan(l.file, text)
	for i := range l.found.Denials {
		d := &l.found.Denials[i]
		// kubectl's own error takes the place of what it was to print.
		inPlace := d.Location.Line == 1 && (l.holds == output || l.holds == log && d.Subresource == "log")
		d.OfCollector = l.holds == complaints || inPlace
		d.Location.Line += l.linesBefore
	}
	r.keep(l)
	return err
}

func (r *reader) keep(l unplacedLog) {
	if over := r.denials + len(l.found.Denials) - maxDenials; over > 0 {
		l.found.Denials, l.found.Dropped = slices.Clone(l.found.Denials[:len(l.found.Denials)-over]), l.found.Dropped+over
	}
	r.denials += len(l.found.Denials)
	if l.holds != complaints && l.holds != output && l.event == "" || len(l.found.Denials)+l.found.Dropped > 0 {
		r.logs = append(r.logs, l)
	}
}

const eventKind = "Event"

// readEvent takes an event of either API.
func (r *reader) readEvent(object manifest.Object, ofVendor bool) error {
	if !r.input.Logs || object.Group != "" && object.Group != eventsv1.GroupName {
		return nil
	}
	var event struct {
		corev1.Event
		Note                    string                 `json:"note"`
		Regarding               corev1.ObjectReference `json:"regarding"`
		DeprecatedCount         int32                  `json:"deprecatedCount"`
		DeprecatedLastTimestamp metav1.Time            `json:"deprecatedLastTimestamp"`
	}
	if err := object.Decode(&event); err != nil {
		return err
	}
	series := ptr.Deref(event.Series, corev1.EventSeries{})
	last := slices.MaxFunc([]time.Time{event.LastTimestamp.Time, event.DeprecatedLastTimestamp.Time, event.EventTime.Time, series.LastObservedTime.Time}, time.Time.Compare)
	if ofVendor && last.After(r.newestEvent) {
		r.newestEvent = last
	}
	if event.Type == corev1.EventTypeNormal || event.UID != "" && r.events[string(event.UID)] {
		return nil
	}
	found, err := r.scanner().Scan("", strings.NewReader(event.Message+event.Note))
	if len(found.Denials) == 0 {
		return err
	}
	r.events[string(event.UID)] = true
	found.End = denial.Stamp{Time: last, Zoned: true}
	for i := range found.Denials {
		d := &found.Denials[i]
		d.Count, d.LastAt = int(max(event.Count, event.DeprecatedCount, series.Count, 1)), found.End
		d.Location = &report.Location{File: object.Source.File, Line: object.Source.Line}
	}
	about := cmp.Or(event.InvolvedObject, event.Regarding)
	r.keep(unplacedLog{namespace: object.Namespace, event: about.Kind + "/" + about.Name, ofVendor: ofVendor, found: found})
	return err
}
