package lock

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/pcgd/pcgd/internal/files"
)

// Write replaces a recipe's lock and its baseline together. Either may be nil, which leaves that one alone.
func Write(ctx context.Context, recipe string, l *Lock, b *Baseline) error {
	var all []files.File
	if b != nil {
		var there struct{ Format int }
		if text, _ := files.Read(BaselinePath(recipe), maxBaselineBytes); json.Unmarshal(text, &there) == nil && there.Format > Format {
			return fmt.Errorf("%s has format %d, and this release writes %d; use a later release, or remove the file", BaselinePath(recipe), there.Format, Format)
		}
		text, err := json.MarshalIndent(b, "", " ")
		if err != nil {
			return err
		}
		all = append(all, files.File{Path: BaselinePath(recipe), Write: files.Bytes(append(text, '\n'))})
	}
	// The lock comes last, since that is what makes a recipe frozen.
	if l != nil {
		text := l.Encode()
		if _, err := Parse(Path(recipe), text); err != nil {
			return fmt.Errorf("the lock could not be read back, so it is not written: %w", err)
		}
		all = append(all, files.File{Path: Path(recipe), Write: files.Bytes(text)})
	}
	return files.ReplaceAll(ctx, all...)
}
