package host

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rs/zerolog"
)

const (
	maxLineBytes   = 400
	tailLines      = 20
	maxLoggedLines = 1000
)

// output logs what a plugin prints, and keeps the end of it for error messages.
type output struct {
	log   zerolog.Logger
	level zerolog.Level

	mu       sync.Mutex
	streams  []*lineWriter
	last     []string
	headline string // what a Go program says first as it dies, which its stacks then bury
	lines    int
}

func newOutput(p *Plugin) *output {
	o := &output{log: p.host.Log.With().Str("plugin", p.Name).Logger(), level: zerolog.DebugLevel}
	if p.Outside {
		o.level = zerolog.InfoLevel // its author wants to see it
	}
	return o
}

// stream returns a writer for one of the plugin's outputs, whose lines do not mix with another's.
func (o *output) stream() io.Writer {
	o.mu.Lock()
	defer o.mu.Unlock()
	w := &lineWriter{output: o}
	o.streams = append(o.streams, w)
	return w
}

type lineWriter struct {
	*output
	partial []byte
}

func (w *lineWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for piece := range bytes.Lines(data) {
		w.partial = append(w.partial, piece[:min(len(piece), maxLineBytes-len(w.partial))]...)
		if piece[len(piece)-1] == '\n' {
			w.flush()
		}
	}
	return len(data), nil
}

func (w *lineWriter) flush() {
	line := strings.TrimRightFunc(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, string(w.partial)), unicode.IsSpace)
	if w.partial = w.partial[:0]; line == "" {
		return
	}
	if w.headline == "" && (strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")) {
		w.headline = line
	}
	if w.last = append(w.last, line); len(w.last) > tailLines {
		w.last = w.last[1:]
	}
	if w.lines++; w.lines <= maxLoggedLines {
		w.log.WithLevel(w.level).Msg(line)
	} else if w.lines == maxLoggedLines+1 {
		w.log.WithLevel(w.level).Msgf("it has printed %d lines; the rest are not logged", maxLoggedLines)
	}
}

// tail returns the end of an error message, or nothing if the plugin has been silent.
func (o *output) tail() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, w := range o.streams {
		w.flush()
	}
	lines := o.last
	if len(lines) == 0 {
		return ""
	}
	if o.headline != "" && !slices.Contains(lines, o.headline) {
		lines = append([]string{o.headline, "…"}, lines...)
	}
	return "\nits last output:\n  " + strings.Join(lines, "\n  ")
}
