package sysmem

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func available() int64 {
	root := os.DirFS("/")
	bytes := fromFiles(root)
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) == nil && limit.Cur < math.MaxInt64 {
		bytes = least(bytes, usable(int64(limit.Cur)-number(root, "proc/self/status", "VmSize:")<<10))
	}
	return bytes
}

// usable keeps back some of the addresses that are left under a limit. Go's heap reserves
// them 64 MiB at a time, as does the C library for each new thread, and running out is fatal.
func usable(addresses int64) int64 {
	const maxKeptBack = 384 << 20
	return max(addresses-min(addresses/2, maxKeptBack), 1)
}

// fromFiles takes the least of the machine's free memory and the limit of every
// control group, of either version, that the process is in.
func fromFiles(root fs.FS) int64 {
	bytes := number(root, "proc/meminfo", "MemAvailable:") << 10
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		parts := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(parts) != 3 || parts[1] != "" && !slices.Contains(strings.Split(parts[1], ","), "memory") {
			continue
		}
		for dir := path.Clean("/" + parts[2]); ; dir = path.Dir(dir) {
			bytes = least(bytes, number(root, path.Join("sys/fs/cgroup", dir, "memory.max"), ""))
			bytes = least(bytes, number(root, path.Join("sys/fs/cgroup/memory", dir, "memory.limit_in_bytes"), ""))
			if dir == "/" {
				break
			}
		}
	}
	return bytes
}

// number returns the first word after key in a file, or 0.
func number(root fs.FS, name, key string) int64 {
	data, _ := fs.ReadFile(root, name)
	_, rest, _ := strings.Cut(string(data), key)
	for word := range strings.FieldsSeq(rest) {
		n, _ := strconv.ParseInt(word, 10, 64)
		return n
	}
	return 0
}
