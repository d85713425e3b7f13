package host

import (
	"crypto/sha256"
	"io"
	"os"
	"runtime"

	"github.com/pcgd/pcgd/digest"
)

// HashProgram returns the SHA-256 of a file.
func HashProgram(path string) (digest.Digest, error) {
	f, err := os.Open(path)
	if err != nil {
		return digest.Digest{}, err
	}
	defer func() { _ = f.Close() }()
	sum := sha256.New()
	_, err = io.Copy(sum, f)
	return digest.Digest(sum.Sum(nil)), err
}

// HashSelf returns the SHA-256 of the running program.
func HashSelf() (digest.Digest, error) {
	if runtime.GOOS == "linux" {
		// This is the program that is running, even if its file has just been replaced.
		if sum, err := HashProgram("/proc/self/exe"); err == nil {
			return sum, nil
		}
	}
	self, err := os.Executable()
	if err != nil {
		return digest.Digest{}, err
	}
	return HashProgram(self)
}
