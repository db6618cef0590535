package report

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

// reply writes the markdown format: an answer to paste into a ticket.
type reply struct {
	out     bytes.Buffer
	escaper *strings.Replacer
	// linkable matches the words that a ticket system would turn into a link or a mention.
	linkable *regexp.Regexp
}

func newReply() *reply {
	var pairs []string
	for _, special := range "\\`*_[]<>|#&~!$" {
		pairs = append(pairs, string(special), `\`+string(special))
	}
	return &reply{escaper: strings.NewReplacer(pairs...), linkable: regexp.MustCompile(`(?i)://|www\.|@`)}
}

func (r *Report) markdown(options Options) []byte {
	m := newReply()
	m.out.WriteString("# Permission diagnosis\n\n")
	if r.Input != nil {
		m.printf("%s\n\n", m.text(r.whatWasRead()))
	}
	for _, line := range r.header(options) {
		m.printf("- **%s:** %s\n", line[0], m.text(line[1]))
	}
	m.printf("- **Result:** %s\n", m.text(strings.TrimSpace(r.conclusion()+" "+r.caveat(options))))
	if options.ListAccounts && len(r.Subjects) > 0 {
		m.table([]string{"Account", "Profile", "Checks", "Result"}, r.accountRows())
	}
	if r.Answers != nil {
		m.table([]string{"Question", "Answer", "Why"}, r.answerRows())
	}
	for i := range r.Findings {
		m.finding(i+1, &r.Findings[i])
	}
	m.section(appliedTitle, r.appliedLines())
	m.section(goneTitle, r.goneLines())
	m.section(skippedTitle, r.skippedLines())
	if request := r.request(); request != "" {
		m.printf("\n## What to send\n\n%s\n", m.text(askForMore))
		m.block("sh", []string{request})
	}
	return m.out.Bytes()
}

func (m *reply) section(title string, items []string) {
	if len(items) > 0 {
		m.printf("\n## %s\n", title)
		m.list(items)
	}
}

func (m *reply) table(titles []string, rows [][]string) {
	m.printf("\n| %s |\n%s|\n", strings.Join(titles, " | "), strings.Repeat("| --- ", len(titles)))
	for _, row := range rows {
		for _, cell := range row {
			// A pipe ends a cell even inside backticks.
			m.out.WriteString("| " + m.text(strings.ReplaceAll(cell, "|", "¦")) + " ")
		}
		m.out.WriteString("|\n")
	}
}

func (m *reply) finding(number int, f *Finding) {
	m.printf("\n## %d. %s (%s)\n", number, f.Code, f.Severity)
	label := "Account"
	if strings.HasPrefix(f.Subject, "user/") || strings.HasPrefix(f.Subject, "group/") {
		label = "Subject"
	}
	m.paragraph(label, f.Subject)
	m.paragraph("What is wrong", f.Message)
	m.list(f.Impact)
	m.paragraph("Where", f.Location.String())
	m.labelledBlock("Denied", "text", checkLines(f.Denied))
	m.labelledBlock("Evidence", "text", f.Evidence)
	fix := &f.Remediation
	m.paragraph("Fix", fix.Summary)
	if fix.Manifest != "" {
		m.block("yaml", strings.Split(strings.TrimSuffix(fix.Manifest, "\n"), "\n"))
	}
	m.block("sh", fix.Commands)
	m.paragraph("Risk", fix.Risk)
	m.paragraph("Caution", fix.Caution)
	if fix.Next != "" {
		m.labelledBlock("Next", "sh", []string{fix.Next})
	}
	if fix.Confirm != "" {
		m.labelledBlock("Confirm", "sh", []string{fix.Confirm})
	}
	m.paragraph("Permanent change", fix.Permanent)
}

func (m *reply) paragraph(label, text string) {
	if text != "" {
		m.printf("\n**%s:** %s\n", label, m.text(text))
	}
}

func (m *reply) list(items []string) {
	if len(items) > 0 {
		m.out.WriteString("\n")
	}
	for _, item := range items {
		m.out.WriteString("- " + m.text(item) + "\n")
	}
}

func (m *reply) labelledBlock(label, language string, lines []string) {
	if len(lines) > 0 {
		m.printf("\n**%s:**\n", label)
		m.block(language, lines)
	}
}

// block fences lines with more backticks than any run in them.
func (m *reply) block(language string, lines []string) {
	if len(lines) == 0 {
		return
	}
	var body strings.Builder
	for _, line := range lines {
		body.WriteString(Printable(line) + "\n")
	}
	fence := "```"
	for strings.Contains(body.String(), fence) {
		fence += "`"
	}
	m.printf("\n%s%s\n%s%s\n", fence, language, body.String(), fence)
}

func (m *reply) text(text string) string {
	words := strings.Fields(Printable(text))
	for i, word := range words {
		if m.linkable.MatchString(word) {
			words[i] = "`" + strings.ReplaceAll(word, "`", "'") + "`"
		} else {
			words[i] = m.escaper.Replace(word)
		}
	}
	return strings.Join(words, " ")
}

func (m *reply) printf(format string, args ...any) { fmt.Fprintf(&m.out, format, args...) }
