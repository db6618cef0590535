package manifest

import (
	"bytes"
	"encoding/json"
	"slices"
	"unicode"
)

// A list is parsed item by item, since a parsed document takes some forty times its size. Each item gets a copy of its
// text, so that the file can be freed.

// cutJSONList returns the items of an array, or of an object's key items. data is the document as valid JSON.
func cutJSONList(d Document, data []byte) []Document {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if data[0] == '{' {
		_, _ = decoder.Token()
		for key, err := decoder.Token(); err == nil && key != "items"; key, err = decoder.Token() {
			_ = decoder.Decode(new(json.RawMessage))
		}
	}
	items := []Document{}
	if opening, _ := decoder.Token(); opening != json.Delim('[') {
		return items
	}
	// Converted YAML is one line, so its items get the document's first.
	line, counted := d.Line, 0
	for decoder.More() {
		var item json.RawMessage
		if decoder.Decode(&item) != nil {
			break
		}
		start := int(decoder.InputOffset()) - len(item)
		line, counted = line+bytes.Count(data[counted:start], []byte("\n")), start
		items = append(items, Document{File: d.File, Line: line, Item: len(items) + 1, Text: item})
	}
	return items
}

// cutYAMLList cuts the block under the key items out of a document, and returns the rest with its lines in place.
// It cuts no list whose items share values by aliases, since those cannot be parsed alone.
func (s Selection) cutYAMLList(d Document) (rest Document, items []Document, isList bool) {
	const key = "items:\n"
	start := bytes.Index(d.Text, []byte("\n"+key)) + 1
	if d.Item > 0 || !bytes.HasPrefix(d.Text[start:], []byte(key)) || usesAliases(d.Text) {
		return Document{}, nil, false
	}
	start, items = start+len(key), []Document{}
	end, itemStart, dash, count := start, start, -1, 0
	line := d.Line + bytes.Count(d.Text[:start], []byte("\n"))
	finishItem := func() {
		text := d.Text[itemStart:end]
		if count > 0 && s.wantsItem(text, dash) {
			items = append(items, Document{File: d.File, Line: line, Item: count, Text: s.asMapping(text, dash)})
		}
		itemStart, line = end, line+bytes.Count(text, []byte("\n"))
	}
	for text := range bytes.Lines(d.Text[start:]) {
		indent := indentOf(text)
		startsItem := (dash < 0 || indent == dash) && (bytes.HasPrefix(text[indent:], []byte("- ")) || string(text[indent:]) == "-\n")
		if startsItem {
			finishItem()
			dash, count = indent, count+1
		} else if (dash < 0 || indent <= dash) && !isBlank(text) {
			break
		}
		end += len(text)
	}
	finishItem()
	rest = d
	rest.Text = slices.Concat(d.Text[:start], bytes.Repeat([]byte("\n"), bytes.Count(d.Text[start:end], []byte("\n"))), d.Text[end:])
	return rest, items, count > 0
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }

// wantsItem looks for the item's kind without parsing it. dash is the column of its dash.
func (s Selection) wantsItem(item []byte, dash int) bool {
	for line := range bytes.Lines(item) {
		if len(line) > dash+2 && line[dash+1] == ' ' {
			if kind, found := bytes.CutPrefix(line[dash+2:], []byte("kind: ")); found && isWord(bytes.TrimSpace(kind)) {
				return s.wants(string(bytes.TrimSpace(kind)))
			}
		}
	}
	return true
}

func isWord(text []byte) bool {
	return !bytes.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// asMapping copies an item without its dash. If only some kinds are wanted, it leaves out the bulky fields too.
func (s Selection) asMapping(item []byte, dash int) []byte {
	if s.Wants != nil {
		item = withoutBulk(item)
	}
	item = bytes.Clone(item)
	item[dash] = ' '
	return item
}

// withoutBulk blanks the fields that take most of a cluster's YAML, and that no check reads.
func withoutBulk(text []byte) []byte {
	keys := []string{"managedFields:", "openAPIV3Schema:", "kubectl.kubernetes.io/last-applied-configuration: |"}
	if !slices.ContainsFunc(keys, func(key string) bool { return bytes.Contains(text, []byte(key)) }) {
		return text
	}
	var kept []byte
	under := -1
	for line := range bytes.Lines(text) {
		indent := indentOf(line)
		switch content := bytes.TrimSpace(line); {
		case under >= 0 && (len(content) == 0 || indent > under || indent == under && bytes.HasPrefix(content, []byte("- "))):
			line = []byte("\n")
		case slices.ContainsFunc(keys, func(key string) bool { return key == string(content) }):
			under = indent
		default:
			under = -1
		}
		kept = append(kept, line...)
	}
	return kept
}

// usesAliases reports whether the text has an anchor, and an alias of the same name.
func usesAliases(text []byte) bool {
	namesAfter := func(mark string) map[string]bool {
		names := map[string]bool{}
		for _, rest, found := bytes.Cut(text, []byte(mark)); found; _, rest, found = bytes.Cut(rest, []byte(mark)) {
			if end := bytes.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }); end > 0 {
				names[string(rest[:end])] = true
			}
		}
		return names
	}
	if !bytes.Contains(text, []byte("&")) {
		return false
	}
	anchors := namesAfter("&")
	for alias := range namesAfter("*") {
		if anchors[alias] {
			return true
		}
	}
	return false
}
