package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"sigs.k8s.io/yaml"
)

// Format is a way to write a Report.
type Format string

// The formats.
const (
	Table    Format = "table"
	Wide     Format = "wide"
	JSON     Format = "json"
	YAML     Format = "yaml"
	Markdown Format = "markdown"
	Fix      Format = "fix"
)

// Formats returns every format.
func Formats() []Format { return []Format{Table, Wide, JSON, YAML, Markdown, Fix} }

// Options says how to write a Report.
type Options struct {
	Format Format
	// Width is the terminal's, in columns. Zero means 80.
	Width int
	// Height is the terminal's, in lines. Zero means 24. A table that is longer ends with its failures.
	Height int
	Color  bool
	// Brief shortens the table format to the problems and to counts, as a scan does.
	Brief bool
	// ListAccounts starts a table with a row for each account.
	ListAccounts bool
	// LogsCommand reads the logs, which this report did not. It is offered for accounts whose needs are not known.
	LogsCommand string
}

// Write writes the report.
func (r *Report) Write(w io.Writer, options Options) error {
	var out []byte
	var err error
	switch options.Format {
	case Table, Wide:
		t := newTerminal(options)
		if options.Brief && options.Format == Table {
			t.brief(r)
		} else {
			t.report(r)
		}
		out, err = t.out.Bytes(), t.err
	case Markdown:
		out = r.markdown(options)
	case Fix:
		out = r.fix()
	case JSON, YAML:
		out, err = Encode(r, options.Format)
	default:
		err = fmt.Errorf("unknown output format %q", options.Format)
	}
	if err != nil {
		return err
	}
	_, err = w.Write(out)
	return err
}

// Encode returns a result as YAML, or for any other format as JSON, with nothing in it that a terminal would obey.
func Encode[Result any](result Result, format Format) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(result)
	// encoding/json escapes only the controls below a space; terminals obey others too.
	data := []byte(printableLines(out.String()))
	if err == nil && format == YAML {
		return yaml.JSONToYAML(data)
	}
	return data, err
}
