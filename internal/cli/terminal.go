package cli

import (
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"
)

// descriptorOf returns the file descriptor of a stream that is a terminal.
func descriptorOf[Stream any](stream Stream) (int, bool) {
	file, isFile := any(stream).(*os.File)
	if !isFile {
		return 0, false
	}
	descriptor := int(file.Fd())
	return descriptor, term.IsTerminal(descriptor)
}

func terminalSize(out io.Writer) (width, height int, isTerminal bool) {
	descriptor, isTerminal := descriptorOf(out)
	if isTerminal {
		width, height, _ = term.GetSize(descriptor)
	}
	return width, height, isTerminal
}

// showProgress keeps a count on a terminal's last line, until it is erased.
func (a *app) showProgress(things string) (progress func(done, total int), erase func()) {
	if _, isTerminal := descriptorOf(a.ErrOut); !isTerminal || a.verbosity > 0 {
		return nil, func() {}
	}
	var mu sync.Mutex
	show := func(text string) {
		mu.Lock()
		defer mu.Unlock()
		_, _ = fmt.Fprintf(a.ErrOut, "\r%-40s\r", text)
	}
	show("Reading")
	return func(done, total int) { show(fmt.Sprintf("Diagnosed %d of %d %s", done, total, things)) }, func() { show("") }
}
