package gate

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// familyMemory returns the bytes that this process and its descendants hold, with shared pages
// counted once, or 0 on a system without Linux's /proc.
func familyMemory() (total int64) {
	for family := []string{strconv.Itoa(os.Getpid())}; len(family) > 0; family = family[1:] {
		dir := "/proc/" + family[0]
		rollup, _ := os.ReadFile(dir + "/smaps_rollup") // a process may have ended
		var kibibytes int64
		if _, rest, ok := strings.Cut(string(rollup), "\nPss:"); ok {
			_, _ = fmt.Sscan(rest, &kibibytes)
		}
		total += kibibytes << 10
		lists, _ := filepath.Glob(dir + "/task/*/children")
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			family = append(family, strings.Fields(string(children))...)
		}
	}
	return total
}
