package e2e

import (
	"os"
	"path/filepath"
	"regexp"
)

// codeBlocks returns the fenced blocks of a language in a page of the manual.
func codeBlocks(w world, page, language string) []string {
	w.Helper()
	data, err := os.ReadFile(filepath.Join(repository, page))
	w.must(err)
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(string(data), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}
