package main

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"

	"github.com/pcgd/pcgd/internal/files"
)

// maxCredentialBytes bounds a file with a token or with certificates.
const maxCredentialBytes = 4 << 20

func readCredential(flag, path string) ([]byte, error) {
	data, err := files.Read(path, maxCredentialBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return data, nil
}

// clientTLS trusts the certificates in a flag's file, or the system's if it has none.
func clientTLS(flag, ca string) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if ca == "" {
		return config, nil
	}
	pem, err := readCredential(flag, ca)
	if err != nil {
		return nil, err
	}
	if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s: %s holds no certificate in PEM form", flag, ca)
	}
	return config, nil
}

// readKeyPair reads the files of the flags PREFIX-cert and PREFIX-key.
func readKeyPair(prefix, certFile, keyFile string) ([]tls.Certificate, error) {
	chain, err := readCredential(prefix+"-cert", certFile)
	if err != nil {
		return nil, err
	}
	key, err := readCredential(prefix+"-key", keyFile)
	if err != nil {
		return nil, err
	}
	certificate, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return nil, fmt.Errorf("%s and %s are not a certificate and its key, in PEM form: %w", certFile, keyFile, err)
	}
	return []tls.Certificate{certificate}, nil
}
