package simd

//go:generate go -C ../../tools run ./simdgen/shares -out ../internal/simd/shares_amd64.s -stubs ../internal/simd/shares_amd64.go -pkg simd

// A share is a mask's value, from 0 to whole.
const (
	shareBits = 15
	whole     = 1 << shareBits
	// PatchBits is the logarithm of the noise that moves a share by eight times its room.
	PatchBits = 13
)

// Times multiplies two shares.
func Times(a, b uint16) uint16 { return uint16((uint32(a)*uint32(b) + whole/2) >> shareBits) }

// Ragged pushes a share toward 0 or 1 by a patch of noise, which is within ±2²⁶. It leaves
// 0 and 1 themselves alone, so noise never takes anything to where its rule forbids it.
func Ragged(share uint16, patch int64, amount uint16) uint16 {
	room := int64(min(share, whole-share))
	return uint16(min(max(int64(share)+room*patch*int64(amount)>>(shareBits+PatchBits-3), 0), whole))
}

// Roughen makes each share Ragged, and multiplies it by strength.
func Roughen(shares []uint16, patches []int32, amount, strength uint16) {
	i := 0
	if patches = patches[:len(shares)]; enabled && len(shares) >= 8 {
		i = len(shares) &^ 7
		roughenAVX2(shares[:i], patches, amount, strength)
	}
	for ; i < len(shares); i++ {
		if shares[i] != 0 {
			shares[i] = Times(Ragged(shares[i], int64(patches[i]), amount), strength)
		}
	}
}

// Take replaces each share with that much of what is left, which it lowers by the same.
func Take(shares, left []uint16) {
	i := 0
	if left = left[:len(shares)]; enabled && len(shares) >= 16 {
		i = len(shares) &^ 15
		takeAVX2(shares[:i], left)
	}
	for ; i < len(shares); i++ {
		weight := Times(shares[i], left[i])
		shares[i], left[i] = weight, left[i]-weight
	}
}
