package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/pcgd/pcgd/internal/editwire"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/textfile"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// maxEditBatchBytes is about half a million brush steps.
const maxEditBatchBytes = 64 << 20

const requestExample = `{"raise": {"x_mm": 120000, "z_mm": 80000, "radius_mm": 20000, "amount_mm": 3000}}`

func (e *editor) batchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "batch [FILE]", Short: "Apply the requests in a file, or on standard input",
		Long: "Each line is one request as the HTTP API takes it, in millimetres:\n\n  " + requestExample + "\n\n" +
			"All are read before any is sent. It keeps to the server's rate, and stops at the first that is refused.",
		Example: "arena.jsonl --id arena-1",
	}
	e.registerChange(cmd)
	return e.verb(cmd, []string{"[FILE]"}, func(ctx context.Context, args []string) (err error) {
		var data []byte
		name := args[0]
		if name == "" || name == "-" {
			name = "standard input"
			if data, err = readAll(ctx, cmd.InOrStdin(), maxEditBatchBytes); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		} else if data, err = files.Read(name, maxEditBatchBytes); err != nil {
			return err
		}
		steps, err := parseRequests(data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		done, err := e.send(ctx, "line", steps)
		if err != nil {
			return err
		}
		last := done[len(done)-1]
		e.result(map[string]any{"revision": last.Revision, "state": last.State, "id": e.id, "results": editViews(done)}, func(w io.Writer) {
			printRevision(w, last.Revision, last.State)
			fmt.Fprintf(w, "applied   %s\n", plural.Count(len(done), "request"))
		})
		return nil
	})
}

// protoPlace is how protojson starts an error. It counts from the start of the line that it was given.
var protoPlace = regexp.MustCompile(`^proto:.(syntax error )?\(line \d+:\d+\)|^proto:.`)

// nullLength is how JavaScript writes NaN. It would be read as 0, and the edit land elsewhere.
var nullLength = regexp.MustCompile(`"(\w+(?:_mm|Mm))"\s*:\s*null`)

func parseRequests(data []byte) (steps []step, err error) {
	number := 0
	for line := range bytes.Lines(textfile.Normalize(data)) {
		number++
		if text := bytes.TrimSpace(line); len(text) == 0 || text[0] == '#' {
			continue
		}
		if found := nullLength.FindSubmatch(line); found != nil {
			return nil, fmt.Errorf("line %d: %.40s is null; write whole millimetres, or leave it out", number, found[1])
		}
		var message matchv1.Request
		if err := protojson.Unmarshal(line, &message); err != nil {
			cause := strings.TrimPrefix(protoPlace.ReplaceAllString(err.Error(), ""), ": ")
			return nil, fmt.Errorf("line %d: %.200s; write one request a line, such as %s", number, cause, requestExample)
		}
		request, err := editwire.FromRequest("", &message)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		steps = append(steps, step{request, number})
	}
	if steps == nil {
		return nil, errors.New("it has no request; write one a line, such as " + requestExample)
	}
	return steps, nil
}
