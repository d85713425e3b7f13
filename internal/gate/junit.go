package gate

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes the report as one suite, with a case for each check.
func (r *Report) JUnit(w io.Writer) error {
	seconds := func(ms int64) string { return fmt.Sprintf("%.3f", float64(ms)/1000) }
	listed := func(findings []Finding) string {
		var text strings.Builder
		for _, f := range findings {
			fmt.Fprintf(&text, "%v\nreplay: %s\n", f, f.Replay)
		}
		return text.String()
	}
	suite := junitSuite{Name: r.Recipe, Tests: len(r.Checks), Time: seconds(r.MS)}
	for _, c := range r.Checks {
		entry := junitCase{Name: c.Name, Class: "gate." + r.Recipe, Time: seconds(c.MS), Output: c.Summary + "\n" + listed(c.Warnings)}
		switch c.Status {
		case Failed:
			suite.Failures, entry.Failure = suite.Failures+1, &junitMessage{c.Failures[0].String(), listed(c.Failures)}
		case Skipped:
			suite.Skipped, entry.Skipped = suite.Skipped+1, &junitMessage{Message: c.Summary}
		case Passed, Warned:
		}
		suite.Cases = append(suite.Cases, entry)
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
