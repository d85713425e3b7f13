package fixed

// Philox is Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random
// numbers: as easy as 1, 2, 3" (2011). Stages reach it through a Stream.
func Philox(counter [4]uint32, key [2]uint32) [4]uint32 {
	a, b, c, d := counter[0], counter[1], counter[2], counter[3]
	k0, k1 := key[0], key[1]
	for range 10 {
		p, q := uint64(a)*0xD2511F53, uint64(c)*0xCD9E8D57
		a, b, c, d = uint32(q>>32)^b^k0, uint32(q), uint32(p>>32)^d^k1, uint32(p)
		k0 += 0x9E3779B9
		k1 += 0xBB67AE85
	}
	return [4]uint32{a, b, c, d}
}

// MaxEvent is the largest event that a Stream can address.
const MaxEvent = 1<<24 - 1

// Stream is one stage's randomness. It has no state: a number depends only on its
// address, never on who asked first or on what else was drawn.
type Stream struct {
	Seed  uint64
	Stage uint32
}

// At returns four random words for a lattice point. The event counts occurrences
// there, such as octaves or candidates, and is at most MaxEvent; higher bits are
// dropped. The dimension says what the words are for.
func (s Stream) At(x, z int32, event uint32, dimension uint8) [4]uint32 {
	return Philox(
		[4]uint32{zigzag(x), zigzag(z), s.Stage, event<<8 | uint32(dimension)},
		[2]uint32{uint32(s.Seed), uint32(s.Seed >> 32)},
	)
}

func zigzag(n int32) uint32 { return uint32(n)<<1 ^ uint32(n>>31) }
