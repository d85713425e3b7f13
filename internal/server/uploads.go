package server

import (
	"context"
	"crypto/sha256"
	"errors"
	"hash"
	"maps"
	"os"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/internal/files"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const (
	// maxPieceBytes fits in an HTTP body as base64.
	maxPieceBytes = 512 << 10
	// uploadLife is how long an asset is waited for after it was asked for, or after its last piece.
	uploadLife = time.Hour
	// maxUploads bounds the assets that are waited for.
	maxUploads = 4096
)

// upload is an asset that a recipe on its way needs.
type upload struct {
	expires time.Time
	sum     hash.Hash // of the bytes so far
	bytes   int64
}

type uploads map[digest.Digest]*upload

func uploadName(id digest.Digest) string { return "upload-" + id.String() }

// files forgets the uploads that have expired, and returns the names that a sweep must spare.
func (u uploads) files(now time.Time) map[string]bool {
	maps.DeleteFunc(u, func(_ digest.Digest, up *upload) bool { return now.After(up.expires) })
	names := map[string]bool{}
	for id := range u {
		names[assetName(id)], names[uploadName(id)] = true, true
	}
	return names
}

// gather returns the assets that the store has, and waits for the others. It is called with changing held.
func (s *Server) gather(ids []digest.Digest) (held []asset, missing []string, err error) {
	for _, id := range ids {
		if info, err := os.Stat(s.store.path(assetsName, assetName(id))); err == nil && s.store.checkAsset(asset{id, info.Size()}) == nil {
			held = append(held, asset{id, info.Size()})
		} else {
			missing = append(missing, id.String())
		}
	}
	if missing == nil {
		for _, id := range ids {
			delete(s.uploads, id)
		}
		return held, nil, nil
	}
	if s.sweepAssets(); len(s.uploads)+len(ids) > maxUploads {
		return nil, nil, status.Errorf(codes.ResourceExhausted, "the server would be waiting for more than %d assets; try again in an hour", maxUploads)
	}
	for _, id := range ids { // those that it has, too, so that they are not swept meanwhile
		if s.uploads[id] == nil {
			s.uploads[id] = &upload{}
		}
		s.uploads[id].expires = s.options.Now().Add(uploadLife)
	}
	return held, missing, nil
}

func (s admin) PutAsset(ctx context.Context, request *matchv1.PutAssetRequest) (*matchv1.PutAssetResponse, error) {
	if _, err := s.operator(ctx); err != nil {
		return nil, err
	}
	var id digest.Digest
	if err := id.UnmarshalText([]byte(request.GetDigest())); err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	up, offset, data := s.uploads[id], int64(request.GetOffset()), request.GetData()
	switch {
	case up == nil || s.options.Now().After(up.expires):
		return nil, status.Errorf(codes.FailedPrecondition, "no recipe is waiting for the asset %s; add the recipe first", id.Short())
	case offset != 0 && offset != up.bytes:
		return nil, status.Errorf(codes.Aborted, "the server has %d bytes of the asset %s, not %d; send it again from offset 0", up.bytes, id.Short(), offset)
	case offset+int64(len(data)) > dsl.MaxAssetBytes:
		return nil, status.Errorf(codes.InvalidArgument, "an asset has at most %d bytes", dsl.MaxAssetBytes)
	case offset == 0:
		up.sum = sha256.New()
	}
	up.sum.Write(data)
	up.bytes, up.expires = 0, s.options.Now().Add(uploadLife) // after a failure, only a fresh start is taken
	path := s.store.path(assetsName, uploadName(id))
	if request.GetLast() && digest.Digest(up.sum.Sum(nil)) != id {
		_ = os.Remove(path)
		return nil, status.Errorf(codes.InvalidArgument, "the bytes that were sent do not have the SHA-256 %s; send the file that was frozen", id.Short())
	}
	err := writePiece(path, offset, data, request.GetLast())
	if err == nil && request.GetLast() {
		defer files.SyncDir(s.store.path(assetsName))
		if err = os.Rename(path, s.store.path(assetsName, assetName(id))); err == nil {
			s.store.sound.Store(assetName(id), true)
		}
	} else if err == nil {
		up.bytes = offset + int64(len(data))
	}
	if err != nil {
		_ = os.Remove(path)
		return nil, status.Errorf(codes.Internal, "cannot keep the asset: %v", err)
	}
	return &matchv1.PutAssetResponse{}, nil
}

func writePiece(path string, offset int64, data []byte, last bool) error {
	flags := os.O_WRONLY
	if offset == 0 {
		flags |= os.O_CREATE | os.O_TRUNC
	}
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt(data, offset); err == nil && last {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
