package server

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/rundir"
)

// stateVersion is the version that is written, and the only one that there has been.
const stateVersion = "1"

const (
	databaseName = "state.db"
	keyName      = "key.pem"
	worldsName   = "worlds"
	assetsName   = "assets"
	editsName    = "edits"
)

var (
	metaBucket    = []byte("meta")
	matchesBucket = []byte("matches") // by id: a record's SHA-256, then its JSON
	versionKey    = []byte("version")
	publicKey     = []byte("key")
)

// store is a server's folder. A file is always whole before a record names it, and a record is deleted
// before its files are, so a kill leaves at worst an orphan.
type store struct {
	dir  string
	temp *rundir.Dir // if dir is temporary
	db   *bolt.DB
	key  ed25519.PrivateKey
	// sound has the names of the assets that have been hashed, since many matches share one.
	sound sync.Map
}

// openStore returns the records oldest first.
func openStore(dir string) (st *store, records []*record, err error) {
	st = &store{dir: dir}
	if dir == "" {
		if st.temp, err = rundir.New(); err != nil {
			return nil, nil, fmt.Errorf("no --state was given, and %w", err)
		}
		st.dir = st.temp.Path
	}
	if records, err = st.open(); err != nil {
		st.close()
		return nil, nil, err
	}
	slices.SortFunc(records, oldestFirst)
	return st, records, nil
}

func oldestFirst(a, b *record) int {
	return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID))
}

func (st *store) path(names ...string) string {
	return filepath.Join(append([]string{st.dir}, names...)...)
}

func (st *store) damaged(name string, cause any) error {
	return fmt.Errorf("%s is damaged: %v; restore the folder from a backup, or start afresh with another --state", st.path(name), cause)
}

func (st *store) open() (records []*record, err error) {
	for _, name := range []string{worldsName, assetsName, editsName} {
		if err := os.MkdirAll(st.path(name), 0o700); err != nil {
			return nil, fmt.Errorf("cannot keep the state in %s: %w", st.dir, err)
		}
	}
	// bbolt trusts its pages, so damage shows as a panic or as a fault in its mapping.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			st.db, err = nil, st.damaged(databaseName, "it is cut short, or part of it is overwritten") // closing it could wait for ever
		}
	}()
	st.db, err = bolt.Open(st.path(databaseName), 0o600, &bolt.Options{Timeout: time.Nanosecond, NoSync: st.temp != nil})
	switch pathErr := (*os.PathError)(nil); {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, errInUse(st.dir)
	case errors.As(err, &pathErr):
		return nil, fmt.Errorf("cannot keep the state in %s: %w", st.dir, err)
	case err != nil:
		return nil, st.damaged(databaseName, err)
	}
	fresh := false
	err = st.db.View(func(tx *bolt.Tx) (err error) {
		if name, _ := tx.Cursor().First(); name == nil {
			fresh = true
			return nil
		}
		records, err = st.read(tx)
		return err
	})
	if fresh {
		err = st.initialise()
	}
	return records, err
}

func errInUse(dir string) error {
	return fmt.Errorf("another server is using %s; stop it, or give this one its own --state", dir)
}

// CheckFree returns an error if a server is running on a state folder.
func CheckFree(dir string) error {
	if dir == "" {
		return nil
	}
	db, err := bolt.Open(filepath.Join(dir, databaseName), 0, &bolt.Options{Timeout: time.Nanosecond, ReadOnly: true})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return errInUse(dir)
	} else if err == nil {
		_ = db.Close()
	}
	return nil
}

func (st *store) initialise() (err error) {
	// Going on would sweep away the worlds of a database that was lost.
	if len(st.listed(worldsName, worldPattern))+len(st.listed(editsName, worldPattern)) > 0 {
		return st.damaged(databaseName, "it is empty or was missing, but there are worlds beside it")
	}
	if st.key, err = openKey(st.path(keyName), true); err != nil {
		return err
	}
	defer files.SyncDir(st.dir)
	return st.update(func(tx *bolt.Tx) error {
		meta, err := tx.CreateBucket(metaBucket)
		if err != nil {
			return err
		}
		_, err = tx.CreateBucket(matchesBucket)
		return errors.Join(err, meta.Put(versionKey, []byte(stateVersion)), meta.Put(publicKey, st.key[ed25519.SeedSize:]))
	})
}

func (st *store) read(tx *bolt.Tx) (records []*record, err error) {
	meta, matches := tx.Bucket(metaBucket), tx.Bucket(matchesBucket)
	if meta != nil && meta.Get(versionKey) != nil && string(meta.Get(versionKey)) != stateVersion {
		return nil, fmt.Errorf("%s is of version %.20q, and this pcgd reads version %s; use a later release", st.path(databaseName), meta.Get(versionKey), stateVersion)
	}
	if meta == nil || matches == nil || meta.Get(versionKey) == nil {
		return nil, st.damaged(databaseName, "it is not a pcgd server's")
	}
	if st.key, err = openKey(st.path(keyName), false); err != nil {
		return nil, err
	}
	if !bytes.Equal(meta.Get(publicKey), st.key[ed25519.SeedSize:]) {
		return nil, st.damaged(keyName, "it is not the key that this state was made with")
	}
	err = matches.ForEach(func(id, value []byte) error {
		r, text := &record{}, value[min(len(value), sha256.Size):]
		if sum := sha256.Sum256(text); !bytes.HasPrefix(value, sum[:]) || json.Unmarshal(text, r) != nil || r.ID != string(id) || r.Source == nil {
			return st.damaged(databaseName, fmt.Sprintf("the record of match %.80q fails its checksum", id))
		}
		records = append(records, r)
		return nil
	})
	return records, err
}

func (st *store) update(change func(*bolt.Tx) error) error {
	err := st.db.Update(change)
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", st.path(databaseName), err)
	}
	return nil
}

func (st *store) put(r record) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	sum := sha256.Sum256(text)
	return st.update(func(tx *bolt.Tx) error { return tx.Bucket(matchesBucket).Put([]byte(r.ID), append(sum[:], text...)) })
}

func (st *store) delete(id string) error {
	return st.update(func(tx *bolt.Tx) error { return tx.Bucket(matchesBucket).Delete([]byte(id)) })
}

func (st *store) close() {
	if st.db != nil {
		_ = st.db.Close()
	}
	if st.temp != nil {
		st.temp.Remove()
	}
}
