package server

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pcgd/pcgd/internal/files"
)

const maxKeyBytes = 4 << 10

// openKey reads an Ed25519 key in PKCS #8, as OpenSSL writes one.
func openKey(path string, mayCreate bool) (ed25519.PrivateKey, error) {
	data, err := files.Read(path, maxKeyBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist) && mayCreate:
		return createKey(path)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the signing key %s is missing; restore it from a backup, or start afresh with another --state", path)
	case err != nil:
		return nil, err
	}
	if block, _ := pem.Decode(data); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(ed25519.PrivateKey); ok {
			return key, nil
		}
	}
	return nil, fmt.Errorf("%s is damaged: it holds no Ed25519 key; restore it from a backup, or start afresh with another --state", path)
}

func createKey(path string) (ed25519.PrivateKey, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	// Unlike files.Create, this is private from its first moment.
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err == nil {
		pending := &files.Pending{File: file}
		defer pending.Discard()
		if err = errors.Join(pem.Encode(file, &pem.Block{Type: "PRIVATE KEY", Bytes: der}), file.Sync()); err == nil {
			err = pending.Commit(path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the signing key: %w", err)
	}
	files.SyncDir(filepath.Dir(path))
	return key, nil
}
