package streampower

//go:generate go -C ../../tools run ./simdgen/erosion -out ../internal/streampower/rows_amd64.s -stubs ../internal/streampower/rows_amd64.go -pkg streampower

import "github.com/pcgd/pcgd/internal/simd"

// vector is whether AVX2 takes the start of each row. A kernel works in 32 bits, so it stops where
// its numbers might not fit. It returns how many samples it did, and the plain code does the rest.
var vector = simd.Path() == "avx2"

// vectorSpacing keeps the kernels' rises, at the steepest talus and over eight samples, below 2³⁰.
const vectorSpacing = 1 << 23

func (n *network) vectorised() bool { return vector && n.Spacing <= vectorSpacing }
