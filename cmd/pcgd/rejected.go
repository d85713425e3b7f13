package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/preview"
)

// attemptView is a rejected attempt as JSON shows it.
type attemptView struct {
	Attempt int    `json:"attempt"`
	Seed    uint64 `json:"seed,string"`
	Stage   string `json:"stage"`
	Reason  string `json:"reason"`
}

func attemptViews(rejections []engine.Rejection) []attemptView {
	views := []attemptView{}
	for i, r := range rejections {
		views = append(views, attemptView{i + 1, r.Seed, r.Stage.Name(), r.Reason})
	}
	return views
}

// picturedError is the failure of every attempt, and where to see why.
type picturedError struct {
	*engine.RejectedError
	picture string
}

func (e *picturedError) Error() string {
	return fmt.Sprintf("%v\nSee %s", e.RejectedError, e.picture)
}
func (e *picturedError) Unwrap() error { return e.RejectedError }

// pictureRejections draws the attempts, and returns the error to fail with.
func (b *builder) pictureRejections(ctx context.Context, rejected *engine.RejectedError) error {
	var attempts []preview.Attempt
	for _, r := range rejected.Attempts {
		attempts = append(attempts, preview.Attempt{Seed: r.Seed, Reason: r.Reason, Sketch: r.Sketch})
	}
	path := rejectedPath(b.output)
	err := writeOutput(ctx, path, func(w io.Writer) error { return preview.WritePNG(ctx, w, preview.DrawAttempts(attempts), b.workers) })
	if err != nil {
		return fmt.Errorf("%w\nThere is no picture of them: %w", rejected, err)
	}
	return &picturedError{rejected, path}
}

// rejectedPath lies beside a command's output, and never in it.
func rejectedPath(output string) string {
	path := filepath.Clean(cmp.Or(output, "world"))
	if base := filepath.Base(path); base == "." || base == ".." {
		path, _ = filepath.Abs(path)
	}
	if ext := filepath.Ext(path); slices.Contains([]string{".world", ".png", ".jpg", ".jpeg"}, strings.ToLower(ext)) {
		path = strings.TrimSuffix(path, ext)
	}
	return path + ".rejected.png"
}
