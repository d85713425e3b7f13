package world

// These ask for memory that a walk will soon read, so that the waits for it overlap. They
// change no result, and a prefetch past the end of a cropped tile cannot fault.

//go:noescape
func prefetchPatch(ranges *int32, leaves *uint8)

//go:noescape
func prefetchLeaf(heights []int32, cols int)
