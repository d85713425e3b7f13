package sysmem

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// Family returns the bytes that a process and its descendants hold, with shared pages
// counted once, or 0 on a system without Linux's /proc. A process may end while it is read.
func Family(pid int) (total int64) {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			parent := int(procNumber(id, "status", "PPid"))
			children[parent] = append(children[parent], id)
		}
	}
	for family := []int{pid}; len(family) > 0; family = family[1:] {
		total += procNumber(family[0], "smaps_rollup", "Pss") << 10
		family = append(family, children[family[0]]...)
		delete(children, family[0])
	}
	return total
}

func procNumber(id int, file, key string) (n int64) {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", id, file))
	if _, rest, ok := strings.Cut(string(text), "\n"+key+":"); ok {
		_, _ = fmt.Sscan(rest, &n)
	}
	return n
}
