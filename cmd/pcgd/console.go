package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
)

// console sends results to standard output, and everything else to standard error.
type console struct {
	json     bool
	verbose  bool
	jsonLogs bool
	verdict  bool // see givesVerdict
	terminal bool // standard error is one
	stdout   *bufio.Writer
	stderr   *redirect
}

func newConsole() *console {
	return &console{
		terminal: term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb",
		stdout:   bufio.NewWriter(os.Stdout),
		stderr:   &redirect{to: os.Stderr},
	}
}

// redirect lets logs pass above the progress bars while there are any.
type redirect struct {
	mu sync.Mutex
	to io.Writer
}

func (r *redirect) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.to.Write(data)
}

func (r *redirect) set(to io.Writer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.to = to
}

func (c *console) logger() zerolog.Logger {
	level := zerolog.InfoLevel
	if c.verbose {
		level = zerolog.DebugLevel
	}
	if c.jsonLogs {
		return zerolog.New(c.stderr).Level(level).With().Timestamp().Logger()
	}
	return zerolog.New(zerolog.ConsoleWriter{
		Out: c.stderr, NoColor: true, PartsExclude: []string{zerolog.TimestampFieldName},
		FormatLevel: func(level any) string { return strings.Replace(fmt.Sprint(level, ":"), "warn:", "warning:", 1) },
	}).Level(level)
}

// result prints a command's result: the value with --json, and otherwise what text writes.
func (c *console) result(value any, text func(w io.Writer)) {
	if !c.json {
		text(c.stdout)
		return
	}
	_ = writeJSON(c.stdout, value) // flush reports a failed write
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func (c *console) flush() error {
	if err := c.stdout.Flush(); err != nil {
		return fmt.Errorf("cannot write the result: %w", err)
	}
	return nil
}

func (c *console) fail(err error) {
	var diags stagegraph.Diagnostics
	if errors.As(err, &diags) {
		c.diagnose(diags)
		err = fmt.Errorf("the recipe has %s", plural.Count(errorsIn(diags), "error"))
	}
	var attempts []attemptView
	if rejected := (*engine.RejectedError)(nil); errors.As(err, &rejected) {
		attempts = attemptViews(rejected.Attempts)
	}
	var picture string
	if pictured := (*picturedError)(nil); errors.As(err, &pictured) {
		picture = pictured.picture
	}
	if !errors.Is(err, errReported) {
		var passed *bool
		var checks []struct{}
		if c.verdict {
			passed, checks = new(false), orEmpty(checks)
		}
		c.result(struct {
			Passed      *bool                  `json:"passed,omitempty"`
			Checks      []struct{}             `json:"checks,omitzero"`
			Error       string                 `json:"error"`
			Diagnostics stagegraph.Diagnostics `json:"diagnostics,omitempty"`
			Rejected    []attemptView          `json:"rejected,omitempty"`
			Picture     string                 `json:"picture,omitempty"`
		}{passed, checks, err.Error(), diags, attempts, picture}, func(io.Writer) {})
		fmt.Fprintf(c.stderr, "pcgd: %v\n", err)
	}
	_ = c.flush()
}

func errorsIn(diags stagegraph.Diagnostics) (n int) {
	for _, d := range diags {
		if d.Severity == stagegraph.Error {
			n++
		}
	}
	return n
}

// diagnose prints each diagnostic over its line of source.
func (c *console) diagnose(diags stagegraph.Diagnostics) {
	for _, d := range diags {
		fmt.Fprintln(c.stderr, d)
		if d.Source == "" {
			continue
		}
		fmt.Fprintf(c.stderr, "%5d | %s\n", d.Line, d.Source)
		if d.Column > 0 && d.Column <= len(d.Source)+1 {
			fmt.Fprintf(c.stderr, "      | %*s\n", d.Column, "^")
		}
	}
}

// orEmpty makes JSON show [] rather than null.
func orEmpty[S ~[]T, T any](list S) S {
	if list == nil {
		return S{}
	}
	return list
}

func printDigests(w io.Writer, d digest.Set) {
	fmt.Fprintf(w, "source  %v\nrecipe  %v\nlayout  %v\nfield   %v\nworld   %v\n", d.Source, d.Recipe, d.Layout, d.Field, d.World)
}

// registerTextFormat adds --format to a command that can print its text in several ways.
func (c *console) registerTextFormat(cmd *cobra.Command, format *choice) {
	cmd.Flags().Var(format, "format", "how to print it, unless as JSON")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !c.json {
			return nil
		}
		return refuseFlags(cmd.Flags(), "and --json both say how to print; give one of them", "format")
	}
}
