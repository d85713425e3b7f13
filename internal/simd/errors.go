package simd

//go:generate go -C ../../tools run ./simdgen/errors -out ../internal/simd/errors_amd64.s -stubs ../internal/simd/errors_amd64.go -pkg simd

// Errors predicts each sample of a row as west + north - north-west, and writes the low and the
// high byte of the zigzagged error. Samples before the rows count as zero, and sums wrap at
// 16 bits. No other slice is shorter than row, which is not empty.
func Errors(low, high []byte, row, above []uint16) {
	low, high, above = low[:len(row)], high[:len(row)], above[:len(row)]
	var previous uint16
	for i := 0; i < len(row); i++ {
		rise := row[i] - above[i]
		e := rise - previous
		e = e<<1 ^ -(e >> 15)
		low[i], high[i], previous = byte(e), byte(e>>8), rise
		if i == 0 && enabled && len(row) > 16 {
			i = (len(row) - 1) &^ 15
			errorsAVX2(low[1:][:i], high[1:], row, above)
			previous = row[i] - above[i]
		}
	}
}
