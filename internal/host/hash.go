package host

import (
	"crypto/sha256"
	"io"
	"os"
	"regexp"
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

// buildID matches what Go's linker writes near a program's start: its last part is a hash of the whole file.
var buildID = regexp.MustCompile(`(?:Go\x00\x00|Go build ID: ")((?:[\w-]{20}/){3}[\w-]{20})`)

// identify returns a digest that changes with a Go program. Hashing all of one would hold up every build by 40 ms.
func identify(path string) (digest.Digest, error) {
	f, err := os.Open(path)
	if err != nil {
		return digest.Digest{}, err
	}
	defer func() { _ = f.Close() }()
	start := make([]byte, 8<<10)
	n, _ := io.ReadFull(f, start)
	if found := buildID.FindSubmatch(start[:n]); found != nil {
		return digest.Of(found[1]), nil
	}
	return HashProgram(path)
}

// HashSelf returns a digest that changes with the running program.
func HashSelf() (digest.Digest, error) {
	if runtime.GOOS == "linux" {
		// This is the program that is running, even if its file has just been replaced.
		if sum, err := identify("/proc/self/exe"); err == nil {
			return sum, nil
		}
	}
	self, err := os.Executable()
	if err != nil {
		return digest.Digest{}, err
	}
	return identify(self)
}
