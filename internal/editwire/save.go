package editwire

import (
	"context"
	"errors"
	"io"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// saveChunkBytes is well within what a server takes in one message.
const saveChunkBytes = 64 << 10

// SendSave puts a save in place of a match's edits. If reading it fails, the server is left with none of it.
func SendSave(ctx context.Context, edits matchv1.EditServiceClient, match string, save io.Reader) (*matchv1.LoadEditsResponse, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := edits.LoadEdits(ctx)
	if err != nil {
		return nil, err
	}
	// The first has no data, so that a caller who may not load learns it before sending any.
	for chunk := (&matchv1.LoadEditsRequest{Match: match}); ; {
		// io.EOF means that the server has answered already.
		if err := stream.Send(chunk); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		chunk = &matchv1.LoadEditsRequest{}
		if chunk.Data, err = io.ReadAll(io.LimitReader(save, saveChunkBytes)); err != nil {
			return nil, err
		}
		if len(chunk.Data) == 0 {
			break
		}
	}
	return stream.CloseAndRecv()
}
