package denial

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Stamp is a time as a log gives it. klog and syslog give no year, which is then 0.
type Stamp struct {
	time.Time
	// Zoned means that the log gives its zone. Otherwise it compares only with the times of the same log.
	Zoned bool
}

// String returns the time in the form of RFC 3339, without what the log leaves out. It is empty for no time.
func (s Stamp) String() string {
	switch {
	case s.IsZero():
		return ""
	case s.Zoned:
		return s.UTC().Format(time.RFC3339)
	case s.Year() == 0:
		return s.Format("01-02T15:04:05")
	}
	return s.Format("2006-01-02T15:04:05")
}

// Until returns the time from here to a later stamp of the same log, and 0 if the two cannot be compared.
func (s Stamp) Until(later Stamp) time.Duration {
	if s.IsZero() || later.IsZero() || s.Zoned != later.Zoned || (s.Year() == 0) != (later.Year() == 0) {
		return 0
	}
	return max(later.Sub(s.Time), 0)
}

// clock finds the time of a log's entry: at the start of its line, or in a field of its own. A time inside the message is not it.
type clock struct{ leading, field *regexp.Regexp }

func newClock() clock {
	const date = `\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:?\d\d)?`
	return clock{
		leading: regexp.MustCompile(`^(?:\[pod/\S+\] |\x1b\[\d+m|\[)?(?:(` + date + `)|[IWEF](\d{4} [\d:]{8})|([A-Z][a-z]{2} [ \d]\d [\d:]{8}))`),
		field:   regexp.MustCompile(`(?:^|[ {,])"?(?:time|ts|@?timestamp|stageTimestamp)"?[:=] ?"?(?:(` + date + `)|(\d{10})\b|(\d\.\d+e\+?0?9))`),
	}
}

// ofEntry returns the time of the entry that the last line belongs to. A message may be wrapped over a few lines.
func (c clock) ofEntry(lines [][]byte) Stamp {
	for i := len(lines) - 1; i >= max(len(lines)-contextLines, 0); i-- {
		if stamp := c.ofLine(lines[i]); !stamp.IsZero() {
			return stamp
		}
	}
	return Stamp{}
}

// lastIn returns the time of the last entry of a text.
func (c clock) lastIn(text []byte) Stamp {
	return c.ofEntry(slices.Collect(bytes.Lines(text[contextBefore(text, len(text), contextLines):])))
}

func (c clock) ofLine(line []byte) Stamp {
	const reach = 200
	head, tail := line[:min(len(line), reach)], line[max(len(line)-reach, 0):]
	if m := c.leading.FindSubmatch(head); m != nil {
		klog, _ := time.Parse("0102 15:04:05", string(m[2]))
		syslog, _ := time.Parse(time.Stamp, string(m[3]))
		return cmp.Or(stampOfDate(string(m[1])), Stamp{Time: klog}, Stamp{Time: syslog})
	}
	for _, part := range [][]byte{head, tail} {
		m := c.field.FindSubmatch(part)
		if m == nil {
			continue
		}
		if seconds, err := strconv.ParseFloat(string(m[2])+string(m[3]), 64); err == nil {
			return Stamp{time.Unix(int64(seconds), 0), true}
		}
		return stampOfDate(string(m[1]))
	}
	return Stamp{}
}

func stampOfDate(text string) Stamp {
	text = strings.ReplaceAll(strings.Replace(text, " ", "T", 1), "/", "-")
	for i, layout := range []string{"2006-01-02T15:04:05", time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		if parsed, err := time.Parse(layout, text); err == nil {
			return Stamp{parsed, i > 0}
		}
	}
	return Stamp{}
}
