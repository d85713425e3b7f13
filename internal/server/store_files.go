package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/files"
)

// Only names like these are ever swept, in case the state shares a folder with a user's files.
var (
	worldPattern = regexp.MustCompile(`^match-[0-9a-f]{16}$`)
	editsPattern = regexp.MustCompile(`^(match-[0-9a-f]{16}|` + regexp.QuoteMeta(updatePrefix) + `[0-9]+)$`)
	assetPattern = regexp.MustCompile(`^((sha256|upload)-[0-9a-f]{64}|\.pcgd-tmp-[0-9a-f]{16})$`)
)

// updatePrefix starts the name of an update that is being sent.
const updatePrefix = ".pcgd-update-"

func worldName(generation uint64) string { return fmt.Sprintf("match-%016x", generation) }
func assetName(id digest.Digest) string  { return "sha256-" + id.String() }

func (st *store) worldDir(generation uint64) string {
	return st.path(worldsName, worldName(generation))
}

// editsDir is apart from the world, which can be deleted and built again.
func (st *store) editsDir(generation uint64) string {
	return st.path(editsName, worldName(generation))
}

func (st *store) listed(folder string, pattern *regexp.Regexp) (names []string) {
	entries, _ := os.ReadDir(st.path(folder))
	for _, e := range entries {
		if pattern.MatchString(e.Name()) {
			names = append(names, e.Name())
		}
	}
	return names
}

// sweep removes the files in a folder that are not in use.
func (st *store) sweep(folder string, pattern *regexp.Regexp, used map[string]bool) {
	for _, name := range st.listed(folder, pattern) {
		if !used[name] {
			st.sound.Delete(name)
			_ = os.RemoveAll(st.path(folder, name))
		}
	}
}

// putAsset also mends a damaged copy.
func (st *store) putAsset(id digest.Digest, data []byte) error {
	if st.checkAsset(asset{id, int64(len(data))}) == nil {
		return nil
	}
	defer files.SyncDir(st.path(assetsName))
	return files.Replace(context.Background(), st.path(assetsName, assetName(id)), files.Bytes(data))
}

func (st *store) checkAsset(a asset) error {
	if _, ok := st.sound.Load(assetName(a.Digest)); ok {
		return nil
	}
	_, err := st.asset(a)
	return err
}

func (st *store) asset(a asset) ([]byte, error) {
	path := st.path(assetsName, assetName(a.Digest))
	data, err := files.Read(path, a.Bytes)
	if err != nil || digest.Of(data) != a.Digest {
		return nil, fmt.Errorf("its asset %s is missing or damaged; start the server with the recipe that reads it, which writes it again", path)
	}
	st.sound.Store(assetName(a.Digest), true)
	return data, nil
}

func (st *store) readAsset(id digest.Digest, into []byte, offset int64) (int, error) {
	file, err := os.Open(st.path(assetsName, assetName(id)))
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	n, err := file.ReadAt(into, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}
