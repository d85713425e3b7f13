package pcgd_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheGameServerIsShortAndIsTheOneInTheDocs(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	_, body, _ := strings.Cut(read("example_test.go"), "func Example_gameServer() {\n")
	body, _, _ = strings.Cut(body, "\t// Output:")
	body = regexp.MustCompile(`(?m)^\t`).ReplaceAllString(body, "")
	if lines := strings.Count(body, "\n"); lines > 30 {
		t.Errorf("it has %d lines", lines)
	}
	if !strings.Contains(read("docs/architecture.md"), "```go\n"+body+"```") {
		t.Errorf("docs/architecture.md should show:\n%s", body)
	}
}
