package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Document is one YAML or JSON document of a file.
type Document struct {
	File string
	// Line is where Text starts in the file.
	Line int
	// Item is its place in a List, from 1, or else 0.
	Item int
	// Template is the file of a chart that helm template names above it, if any.
	Template string
	Text     []byte
}

// Errorf returns an error that names the file, and a line counted from the document's first.
func (d Document) Errorf(line int, format string, args ...any) error {
	place := fmt.Sprintf("%s, line %d", d.File, d.Line+max(line, 1)-1)
	if d.Item > 0 {
		place += fmt.Sprintf(", item %d of the list", d.Item)
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

// Split cuts a file into documents. It drops what surrounds them, and keeps their line numbers.
// They may share data, so that a large file is not held twice.
func Split(file string, data []byte) ([]Document, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, fmt.Errorf("%s is not text: unpack it first, or render it with helm template", file)
	}
	if !utf8.Valid(data) {
		// A Windows code page. Only comments and descriptions can hold such bytes.
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	for _, replace := range [][2]string{{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\ufeff", ""}, {"\u00a0", " "}} {
		if bytes.Contains(data, []byte(replace[0])) {
			data = bytes.ReplaceAll(data, []byte(replace[0]), []byte(replace[1]))
		}
	}
	data = dedent(unfence(withoutHelmSections(bytes.TrimSuffix(data, []byte{0x1a}))))

	var documents []Document
	for _, chunk := range chunks(file, data) {
		if !looksLikeJSON(chunk.Text) || json.Valid(chunk.Text) {
			documents = append(documents, chunk)
			continue
		}
		values, err := jsonValues(chunk)
		if err != nil {
			return nil, err
		}
		documents = append(documents, values...)
	}
	return documents, nil
}

func chunks(file string, data []byte) []Document {
	separator := regexp.MustCompile(`^(---|\.\.\.)(\s|$)`)
	// What helm and kubectl print around manifests, and the prompt line of a copied terminal.
	chatter := regexp.MustCompile(`^((Pulled|Digest|WARNING|Warning|NAME|LAST DEPLOYED|NAMESPACE|STATUS|REVISION|DESCRIPTION|TEST SUITE|HOOKS|MANIFEST):|\w+\.go:\d+: |[IWE]\d{4} |level=|Release "|\$ |%YAML)`)
	var documents []Document
	current := Document{File: file, Line: 1}
	hasContent, number, end := false, 0, 0
	flush := func() {
		if hasContent {
			documents = append(documents, current)
		}
		// Helm names a file under crds/ once, however many documents it has.
		current, hasContent = Document{File: file, Line: number + 1, Template: current.Template}, false
	}
	for line := range bytes.Lines(data) {
		number, end = number+1, end+len(line)
		if line[0] != ' ' && !bytes.HasPrefix(line, []byte("- ")) {
			if separator.Match(line) {
				flush()
				if line = line[3:]; isBlank(line) {
					continue
				}
				current.Line--
			}
			if chatter.Match(line) {
				line[0] = '#'
			}
		}
		if hasContent = hasContent || !isBlank(line); hasContent {
			current.Text = data[end-len(line)-len(current.Text) : end : end]
		} else {
			if template, named := bytes.CutPrefix(line, []byte("# Source: ")); named {
				current.Template = string(bytes.TrimSpace(template))
			}
			current.Line++
		}
	}
	flush()
	if len(documents) > 1 && !regexp.MustCompile(`(?m)\b(kind|apiVersion|metadata)"?:|\{\{|^Error: `).Match(documents[0].Text) {
		return documents[1:] // Other talk above the first separator.
	}
	return documents
}

func isBlank(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) == 0 || line[0] == '#'
}

func looksLikeJSON(text []byte) bool {
	inner := bytes.TrimLeft(text, "[ \t\n")
	return bytes.HasPrefix(inner, []byte("{")) && bytes.HasPrefix(bytes.TrimLeft(inner[1:], " \t\n"), []byte(`"`))
}

// jsonValues splits JSON values that follow one another, as kubectl and jq print them.
func jsonValues(chunk Document) ([]Document, error) {
	lineAt := func(offset int64) int { return 1 + bytes.Count(chunk.Text[:offset], []byte("\n")) }
	var documents []Document
	decoder := json.NewDecoder(bytes.NewReader(chunk.Text))
	line, counted := chunk.Line, int64(0)
	for {
		var value json.RawMessage
		err := decoder.Decode(&value)
		var syntax *json.SyntaxError
		switch {
		case errors.Is(err, io.EOF):
			return documents, nil
		case errors.As(err, &syntax):
			return nil, chunk.Errorf(lineAt(min(syntax.Offset, int64(len(chunk.Text)))), "not valid JSON: %w; save or copy it again", err)
		case err != nil:
			return nil, chunk.Errorf(lineAt(int64(len(bytes.TrimRight(chunk.Text, "\n")))), "the JSON ends early, so the file is truncated: save or copy it again")
		}
		start := decoder.InputOffset() - int64(len(value))
		line += bytes.Count(chunk.Text[counted:start], []byte("\n"))
		counted = start
		documents = append(documents, Document{File: chunk.File, Line: line, Text: value})
	}
}
