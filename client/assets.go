package client

import (
	"context"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

const (
	// maxAssetBytes is the most that a recipe may read from one file.
	maxAssetBytes = 1 << 30
	// maxAssetTries bounds how often a whole asset is fetched.
	maxAssetTries = 3
	// maxAnswersPerPart keeps a server from dealing an asset out byte by byte.
	maxAnswersPerPart = 256
)

// gatherAssets gets the files that the plan reads, and no other that the descriptor lists.
func (j *joining) gatherAssets(ctx context.Context, graph *stagegraph.Graph) error {
	j.assets = map[stage.AssetID][]byte{}
	room := j.memoryLimit()
	for _, n := range graph.Nodes {
		for _, id := range n.Assets {
			if _, have := j.assets[id]; have {
				continue
			}
			if pinned := j.options.Recipe; pinned != nil && pinned.Assets[id] != nil {
				j.assets[id] = pinned.Assets[id]
				continue
			}
			fault := func(check, format string, args ...any) error {
				refusal := refuse(check, "%v reads the asset %v, "+format, append([]any{n.Stage, digest.Digest(id)}, args...)...).blame(n.Stage)
				refusal.Asset = digest.Digest(id).String()
				return refusal
			}
			size, listed := j.want.Assets[id]
			switch room -= size; {
			case !listed:
				return fault(checkRecipe, "which the server does not offer")
			case size > maxAssetBytes:
				return fault(checkRecipe, "whose %d bytes are above the limit of %d", size, maxAssetBytes)
			case room < 0:
				return fault(checkMemory, "whose %d MiB do not fit in the %d MiB of memory that this client may use", size>>20, j.memoryLimit()>>20)
			}
			data, err := j.fetchAsset(ctx, digest.Digest(id), int(size))
			if refusal, ok := err.(*Refusal); ok { //nolint:errorlint // it is never wrapped
				return fault(checkRecipe, "which cannot be had: %s", refusal.Message)
			} else if err != nil {
				return err
			}
			j.assets[id] = data
			j.lap("assets")
		}
	}
	return nil
}

// fetchAsset caches each part as it comes, so that a later join goes on from where this one stopped.
func (j *joining) fetchAsset(ctx context.Context, id digest.Digest, size int) ([]byte, error) {
	data := make([]byte, size)
	for try := range maxAssetTries {
		for offset := 0; offset < size; offset += publish.AssetPartBytes {
			part, key := data[offset:min(offset+publish.AssetPartBytes, size)], assetKey(id, offset)
			if try == 0 && j.store.read(ctx, key, part) {
				continue
			}
			if err := j.fetchPart(ctx, id, offset, part); err != nil {
				return nil, err
			}
			j.store.write(ctx, key, part)
		}
		if digest.Of(data) == id {
			return data, nil
		}
	}
	return nil, refuse(checkRecipe, "what the server sent does not match that digest, %d times over", maxAssetTries)
}

func (j *joining) fetchPart(ctx context.Context, id digest.Digest, offset int, part []byte) error {
	for answers := 0; len(part) > 0; answers++ {
		var answer *matchv1.GetAssetResponse
		err := j.link.outage().call(ctx, func(ctx context.Context) (err error) {
			answer, err = j.link.worlds.GetAsset(ctx, &matchv1.GetAssetRequest{World: j.link.world(), Digest: id.String(), Offset: uint64(offset)}, upTo(publish.AssetPartBytes))
			return err
		})
		if err != nil {
			return err
		}
		if len(answer.GetData()) == 0 || answers == maxAnswersPerPart {
			return refuse(checkRecipe, "the server's copy gives out after %d bytes", offset)
		}
		n := copy(part, answer.GetData())
		part, offset = part[n:], offset+n
	}
	return nil
}
