package stagegraph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/internal/suggest"
)

// MaxDiagnostics bounds how many diagnostics are reported at once.
const MaxDiagnostics = 200

// Pos is a place in a recipe. Lines and columns count from 1; 0 is unknown.
type Pos struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Severity says whether a diagnostic stops a build.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic gives the place, the cause and the remedy of one mistake.
type Diagnostic struct {
	Pos
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Source   string   `json:"source,omitempty"` // the line that Pos is on
}

func (d Diagnostic) String() string {
	if d.Severity == Warning {
		return fmt.Sprintf("%v: warning: %s", d.Pos, d.Message)
	}
	return fmt.Sprintf("%v: %s", d.Pos, d.Message)
}

// Diagnostics accumulate, so that one run reports every mistake.
type Diagnostics []Diagnostic

// Errorf adds an error.
func (ds *Diagnostics) Errorf(pos Pos, format string, args ...any) {
	*ds = append(*ds, Diagnostic{Pos: pos, Severity: Error, Message: fmt.Sprintf(format, args...)})
}

// remedy suggests a name, until there are more mistakes than will be shown: searching is slow.
func remedy(mistakes int, name string, known []string) string {
	if mistakes > MaxDiagnostics {
		return ""
	}
	return suggest.Remedy(name, known)
}

// HasErrors reports whether any diagnostic is an error.
func (ds Diagnostics) HasErrors() bool {
	return slices.ContainsFunc(ds, func(d Diagnostic) bool { return d.Severity == Error })
}

// Err returns the diagnostics as an error if any is one, and otherwise nil. Use it rather than
// assigning them to an error, which is never nil, even with none or with only warnings.
func (ds Diagnostics) Err() error {
	if ds.HasErrors() {
		return ds
	}
	return nil
}

// Sorted returns at most MaxDiagnostics, by place and then by message, each once.
func (ds Diagnostics) Sorted() Diagnostics {
	sorted := slices.Compact(slices.SortedFunc(slices.Values(ds), func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Message, b.Message))
	}))
	if len(sorted) > MaxDiagnostics {
		last := Diagnostic{Pos: sorted[MaxDiagnostics-1].Pos, Severity: Warning}
		if Diagnostics(sorted[MaxDiagnostics-1:]).HasErrors() {
			last.Severity = Error
		}
		last.Message = "there is more to report from here on; fix what is above to see it"
		sorted = append(sorted[:MaxDiagnostics-1], last)
	}
	return sorted
}

// Error lists the diagnostics, one a line.
func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
