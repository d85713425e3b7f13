package sweep

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MaxSeeds bounds the seeds of one run.
const MaxSeeds = 1_000_000

// ParseSeeds reads seeds and inclusive ranges, such as "1..100,250". It returns each once, ascending.
func ParseSeeds(text string) (seeds []uint64, err error) {
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "..")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case errFirst != nil || errLast != nil:
			return nil, fmt.Errorf("%.50q is neither a seed nor a range; write 1..100, with whole numbers from 0 to %d", part, uint64(math.MaxUint64))
		case last < first:
			return nil, fmt.Errorf("the range runs backwards; write %d..%d", last, first)
		case last-first >= uint64(MaxSeeds-len(seeds)):
			return nil, fmt.Errorf("one run takes at most %d seeds; sweep the rest in another", MaxSeeds)
		}
		for i := range last - first + 1 {
			seeds = append(seeds, first+i)
		}
	}
	slices.Sort(seeds)
	return slices.Compact(seeds), nil
}
