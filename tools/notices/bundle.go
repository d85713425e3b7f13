package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// bundleNotices copies the comment that opens the bundle, so that a release needs no npm. That
// comment must name every package that the lock file does not mark as a development tool.
func bundleNotices(web string) (string, error) {
	var lock struct {
		Packages map[string]struct {
			Version string
			Dev     bool
		}
	}
	data, err := os.ReadFile(filepath.Join(web, "package-lock.json"))
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(data, &lock); err != nil {
		return "", fmt.Errorf("package-lock.json: %w", err)
	}
	path := filepath.Join(web, "dist", "app.js")
	bundle, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	banner, _, _ := strings.Cut(string(bundle), "*/")
	_, included, _ := strings.Cut(banner, "It includes ")
	var names []string
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		if name, ok := strings.CutPrefix(folder, "node_modules/"); ok && !lock.Packages[folder].Dev {
			if !strings.Contains(included, name) || !strings.Contains(included, "Copyright") {
				return "", fmt.Errorf("%s does not open with the licence of %s; add it to the banner in build.js", path, name)
			}
			names = append(names, name+" "+lock.Packages[folder].Version)
		}
	}
	return heading("The studio's page: "+strings.Join(names, ", ")) + "\n" + included, nil
}
