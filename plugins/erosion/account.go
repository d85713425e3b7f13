package erosion

import "github.com/pcgd/pcgd/internal/kernel"

// account splits the change from before to after into wear and deposit, either of which may be nil.
func account(after, before, wear, deposit []int32) {
	for i := range wear {
		wear[i] = kernel.Height(max(int64(before[i])-int64(after[i]), 0))
	}
	for i := range deposit {
		deposit[i] = kernel.Height(max(int64(after[i])-int64(before[i]), 0))
	}
}
