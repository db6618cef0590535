package denial

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

// sieve picks out, in one pass, the few lines that are worth unframing.
// Each wording has several of its words here, so that a line break inside one does not hide it.
type sieve struct {
	// words is indexed by a part of the hash, so that more words do not slow a look-up.
	words [1 << 8][][]byte
	// starts has a bit for the hash of each word's first four bytes.
	starts [1 << 10]uint64
}

// newSieve takes the words of the table's entries, and whole phrases, from which it picks the longer words.
func newSieve(tableWords, phrases []string) *sieve {
	s := &sieve{}
	words := []string{
		"forbid", "cannot", "denied", "unauthor", "authorized", "permission", "permitted", "privileges", "apigroups:", "resources:[",
		"podsecurity", "violat", "validate against", "not usable", "invalid value", "ownerref", "signername", "finalizers",
		"exceeded quota", "insufficient", "priorityclass", "being terminated", "looking up", "calling", "admission", "dry run",
		"serviceaccount/token", "io/serviceaccount", "logged in", "provide credentials", "token has", "extension-apiserver",
		"authorizationfailed", "in api group", "the cluster scope", "subresource=",
		"token file",
		// Lines in a terminal's box are cut at any letter.
		"│", "┃", "║",
	}
	for _, phrase := range phrases {
		words = append(words, slices.DeleteFunc(strings.Fields(phrase), func(word string) bool { return len(word) < 6 || word == "failed" })...)
		words = append(words, phrase)
	}
	for _, word := range append(words, tableWords...) {
		if len(word) == 3 {
			word += " "
		}
		// A word that holds another would let no more lines through.
		if len(word) >= 4 && !s.suspect([]byte(word)) {
			hash := hashOf([]byte(word))
			s.words[hash&0xff] = append(s.words[hash&0xff], []byte(word))
			s.starts[hash>>6] |= 1 << (hash & 63)
		}
	}
	return s
}

// hashOf hashes four bytes, whatever their case.
func hashOf(text []byte) uint32 {
	return (binary.LittleEndian.Uint32(text) | 0x20202020) * 2654435761 >> 16
}

func (s *sieve) suspect(line []byte) bool {
	for ; len(line) >= 4; line = line[1:] {
		hash := hashOf(line)
		if s.starts[hash>>6]&(1<<(hash&63)) == 0 {
			continue
		}
		for _, word := range s.words[hash&0xff] {
			if len(line) >= len(word) && bytes.EqualFold(line[:len(word)], word) {
				return true
			}
		}
	}
	return false
}
