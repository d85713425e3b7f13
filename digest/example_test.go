package digest_test

import (
	"fmt"

	"github.com/pcgd/pcgd/digest"
)

func ExampleOf() {
	fmt.Println(digest.Of([]byte("abc")).Short())
	// Output: ba7816bf8f01
}

// The first layer that differs says how two worlds came apart.
func ExampleSet_Differences() {
	ours := digest.Set{Field: digest.Of([]byte("our tiles"))}
	theirs := digest.Set{Field: digest.Of([]byte("their tiles"))}
	ours.World, theirs.World = ours.Seal(nil), theirs.Seal(nil)
	fmt.Println(ours.Differences(theirs))
	// Output: [field world]
}
