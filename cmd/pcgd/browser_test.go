package main

import (
	"os"
	"testing"
)

func TestStudioInABrowser(t *testing.T) { runInABrowser(t, "test/studio.js") }

func TestSculptingInTwoWindows(t *testing.T) { runInABrowser(t, "test/sculpt.js") }

func TestCavesInABrowser(t *testing.T) { runInABrowser(t, "test/caves.js") }

func runInABrowser(t *testing.T, script string) {
	const web = "../../internal/studio/web"
	node, chromium := program(t, "node"), program(t, "chromium")
	if _, err := os.Stat(web + "/node_modules/playwright-core"); err != nil {
		lacks(t, `playwright-core, which "npm ci" installs in internal/studio/web`)
	}
	t.Logf("%s", output(t, web, nil, node, script, binary, chromium))
}
