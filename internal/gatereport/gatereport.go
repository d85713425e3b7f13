// Package gatereport draws a gate's report as one HTML page, which needs no network and no script.
package gatereport

import (
	"html/template"
	"io"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/lock"
)

// HTML writes the page. The baseline is from lock.Against, and is nil for a recipe that was never frozen.
func HTML(w io.Writer, report *gate.Report, _ *lock.Baseline) error {
	return template.Must(template.New("").Parse(`<!doctype html><title>{{.Recipe}}</title>{{range .Checks}}<p>{{.Name}}: {{.Status}}{{end}}`)).Execute(w, report)
}
