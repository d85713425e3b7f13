// Package gatereport draws a gate's report as one HTML page, which needs no network and no script.
// Everything passes through html/template, so the names that users chose stay text.
package gatereport

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/lock"
)

// maxSheet bounds the contact sheet, so that a browser can open the page of thousands of seeds.
const maxSheet = 200

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string

	pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
		"picture": picture, "number": number, "percent": percent, "duration": duration, "title": title,
	}).Parse(pageSource))
)

// page is what the template sees.
type page struct {
	*gate.Report
	Style       template.CSS
	Tally       []tally
	Sheet       []gate.Seed
	SeedsPassed int
	Plots       []plot
	Slopes      *slopes
	ByStage     []bar
	ByOwner     []bar
	Baseline    *comparison
}

type tally struct {
	Status gate.Status
	N      int
}

// HTML writes the page. The baseline is from lock.Against, and is nil for a recipe that was never frozen.
func HTML(w io.Writer, report *gate.Report, baseline *lock.Baseline) error {
	p := page{Report: report, Style: template.CSS(style), Sheet: sheet(report.Seeds), Slopes: slopesOf(report), Baseline: compare(report, baseline)}
	for _, status := range []gate.Status{gate.Failed, gate.Warned, gate.Passed, gate.Skipped} {
		if n := len(slices.DeleteFunc(slices.Clone(report.Checks), func(c gate.Check) bool { return c.Status != status })); n > 0 {
			p.Tally = append(p.Tally, tally{status, n})
		}
	}
	for _, s := range report.Seeds {
		if s.Passed {
			p.SeedsPassed++
		}
	}
	for _, series := range report.Series {
		if drawn, ok := plotOf(series, report.Seeds, baseline); ok {
			p.Plots = append(p.Plots, drawn)
		}
	}
	p.ByStage, p.ByOwner = stageBars(report.Stages), ownerBars(report.Owners)
	return pageTemplate.Execute(w, p)
}

// sheet prefers the seeds that failed, if there is no room for all.
func sheet(seeds []gate.Seed) []gate.Seed {
	if len(seeds) <= maxSheet {
		return seeds
	}
	passed := map[bool]int{true: 1}
	return slices.SortedStableFunc(slices.Values(seeds), func(a, b gate.Seed) int { return passed[a.Passed] - passed[b.Passed] })[:maxSheet]
}

// picture returns "" for anything but a PNG or a JPEG, since a baseline is a file that anyone may have written.
func picture(data []byte) template.URL {
	kind := http.DetectContentType(data)
	if kind != "image/png" && kind != "image/jpeg" {
		return ""
	}
	return template.URL("data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data))
}

// number gives three digits, or all of the whole part, and never an exponent.
func number(v float64) string {
	if v >= 1000 || v <= -1000 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func withUnit(v float64, unit string) string {
	if unit == "" || unit == "°" {
		return number(v) + unit
	}
	return number(v) + " " + unit
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func duration(ms int64) string {
	if ms < 1000 {
		return fmt.Sprintf("%d ms", ms)
	}
	return fmt.Sprintf("%.1f s", float64(ms)/1000)
}

func title(name string) string { return strings.ReplaceAll(name, "_", " ") }
