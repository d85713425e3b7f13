//go:build mips || mips64 || ppc64 || s390x

package field

// Samples and Bytes reinterpret memory. A big-endian build would run, and give
// other digests, so it is made not to compile.
var _ = pcgdNeedsALittleEndianProcessor
