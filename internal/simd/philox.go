package simd

import "github.com/pcgd/pcgd/fixed"

//go:generate go -C ../../tools run ./simdgen/philox -out ../internal/simd/philox_amd64.s -stubs ../internal/simd/philox_amd64.go -pkg simd

// Draw sets dst[i] to s.At(x + i, z, event, dimension).
func Draw(dst [][4]uint32, s fixed.Stream, x, z int32, event uint32, dimension uint8) {
	done := 0
	if enabled && len(dst) >= 8 {
		done = len(dst) &^ 7
		zigzag := func(n int32) uint32 { return uint32(n<<1 ^ n>>31) }
		for i := range dst[:done] {
			c := &dst[i]
			c[0], c[1], c[2], c[3] = zigzag(x+int32(i)), zigzag(z), s.Stage, event<<8|uint32(dimension)
		}
		philoxAVX2(dst[:done], s.Seed)
	}
	for i := done; i < len(dst); i++ {
		dst[i] = s.At(x+int32(i), z, event, dimension)
	}
}
