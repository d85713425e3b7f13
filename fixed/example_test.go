package fixed_test

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
)

func Example() {
	run, rise := 4*fixed.Metre, 3*fixed.Metre
	fmt.Println(fixed.Hypot(run, rise), "at", fixed.Atan2(int64(rise), int64(run)))
	fmt.Println(fixed.FloorDiv(fixed.Length(-1), 2), fixed.RoundDiv(fixed.Length(-1), 2))
	// Output:
	// 5 m at 36.87°
	// -0.001 m 0 m
}

// A number depends on its address, and never on the order of the calls.
func ExampleStream_At() {
	random := fixed.Stream{Seed: 11, Stage: 10}
	for _, x := range []int32{0, 1, 0} {
		fmt.Println(x, fixed.Between(random.At(x, 0, 0, 0)[0], 0, 10*fixed.Metre))
	}
	// Output:
	// 0 7.651 m
	// 1 6.993 m
	// 0 7.651 m
}
