package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/pcgd/pcgd/internal/mismatch"
)

// maxKeptReports bounds the reports in a cache folder.
const maxKeptReports = 32

func reportsIn(cacheDir string) string { return filepath.Join(cacheDir, "reports") }

func newReportPath(cacheDir string) string {
	name := mismatch.NewName()
	if cacheDir == "" {
		return filepath.Join(os.TempDir(), name)
	}
	return filepath.Join(reportsIn(cacheDir), name)
}

func pruneReports(cacheDir, latest string) {
	if cacheDir == "" {
		return
	}
	entries, _ := os.ReadDir(reportsIn(cacheDir))
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		ours, _ := filepath.Match(mismatch.NamePattern, e.Name())
		return !ours || e.Name() == filepath.Base(latest)
	})
	for _, e := range entries[:max(len(entries)-(maxKeptReports-1), 0)] {
		_ = os.Remove(filepath.Join(reportsIn(cacheDir), e.Name()))
	}
}
