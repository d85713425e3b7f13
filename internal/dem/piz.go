package dem

import (
	"encoding/binary"
	"errors"
)

var errPIZ = errors.New("its PIZ data is malformed")

// unPIZ undoes OpenEXR's PIZ, which numbers the 16-bit words in use, takes a Haar wavelet of each
// channel's numbers, and packs that with a Huffman code. The result has size bytes.
func unPIZ(packed []byte, channels []exrChannel, cols, rows, size int) ([]byte, error) {
	if len(packed) < 4 {
		return nil, errPIZ
	}
	first, last := int(binary.LittleEndian.Uint16(packed)), int(binary.LittleEndian.Uint16(packed[2:]))
	bitmapBytes := max(last-first+1, 0)
	if last >= 1<<13 || len(packed) < 8+bitmapBytes {
		return nil, errPIZ
	}
	used := []uint16{0} // always, and not in the bitmap
	for i := range 8 * bitmapBytes {
		if word := 8*first + i; word > 0 && packed[4+i/8]>>(i%8)&1 != 0 {
			used = append(used, uint16(word))
		}
	}
	words := make([]uint16, size/2)
	if !unHuffman(words, packed[8+bitmapBytes:]) {
		return nil, errPIZ
	}
	out, before := make([]byte, size), 0
	for _, c := range channels {
		each := c.bytes / 2
		for part := range each {
			unWavelet(words[part:], cols, rows, each, len(used) <= 1<<14)
		}
		for row := range rows {
			line := out[row*(size/rows)+before:]
			for i, number := range words[row*cols*each:][:cols*each] {
				if int(number) >= len(used) {
					return nil, errPIZ
				}
				binary.LittleEndian.PutUint16(line[2*i:], used[number])
			}
		}
		words, before = words[rows*cols*each:], before+cols*c.bytes
	}
	return out, nil
}

// unWavelet works from the coarsest level down, on words that lie stride apart.
// Numbers of more than 14 bits are transformed modulo 2¹⁶.
func unWavelet(words []uint16, cols, rows, stride int, narrow bool) {
	pair := func(i, j int) {
		mean, difference := words[i], words[j]
		if narrow {
			words[i] = mean + difference&1 + uint16(int16(difference)>>1)
			words[j] = words[i] - difference
		} else {
			words[j] = mean - difference>>1
			words[i] = words[j] + difference - 1<<15
		}
	}
	step := 1
	for 2*step <= min(cols, rows) {
		step *= 2
	}
	for half := step / 2; half > 0; step, half = half, half/2 {
		east, south := half*stride, half*stride*cols
		for y := 0; y+half <= rows; y += step {
			for x := 0; x+half <= cols; x += step {
				switch i, wide, tall := (y*cols+x)*stride, x+step <= cols, y+step <= rows; {
				case wide && tall:
					pair(i, i+south)
					pair(i+east, i+east+south)
					pair(i, i+east)
					pair(i+south, i+south+east)
				case tall:
					pair(i, i+south)
				case wide:
					pair(i, i+east)
				}
			}
		}
	}
}

// bitReader reads the highest bit of each byte first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int64
}

// peek returns the next 64 bits.
func (b *bitReader) peek() uint64 {
	rest := b.data[min(b.at>>3, int64(len(b.data))):]
	if len(rest) < 9 {
		var padded [9]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return binary.BigEndian.Uint64(rest)<<(b.at&7) | uint64(rest[8])>>(8-b.at&7)
}

func (b *bitReader) read(n int64) int64 {
	v := b.peek() >> (64 - n)
	b.at += n
	return int64(v)
}

// unHuffman fills out, or reports that it cannot. The code is canonical, with the longest codes lowest.
func unHuffman(out []uint16, packed []byte) bool {
	const headerBytes, longest, longRun = 20, 58, 63
	if len(packed) < headerBytes {
		return false
	}
	// The last symbol stands for a repeat of the word before it.
	symbol, repeat, bits := int32At(packed, 0), int32At(packed, 1), bitReader{data: packed[headerBytes:]}
	if symbol < 0 || repeat > 1<<16 {
		return false
	}
	end := 8 * int64(len(bits.data))
	var symbols [longest + 1][]int32 // by the length of their code
	for symbol <= repeat && bits.at < end {
		switch length := bits.read(6); {
		case length == longRun:
			symbol += bits.read(8) + longRun - longest + 1
		case length > longest:
			symbol += length - longest + 1
		default:
			symbols[length] = append(symbols[length], int32(symbol))
			symbol++
		}
	}
	var first [longest + 1]uint64
	shortest := longest
	for length := longest; length > 0; length-- {
		if first[length-1] = (first[length] + uint64(len(symbols[length]))) / 2; len(symbols[length]) > 0 {
			shortest = length
		}
	}
	bits.at = (bits.at + 7) &^ 7
	for n := 0; n < len(out); {
		ahead, length := bits.peek(), shortest
		for ; ahead>>(64-length)-first[length] >= uint64(len(symbols[length])); length++ {
			if length == longest {
				return false
			}
		}
		bits.at += int64(length)
		symbol, count := symbols[length][ahead>>(64-length)-first[length]], 1
		if int64(symbol) == repeat {
			if count = int(bits.read(8)); n == 0 || count > len(out)-n {
				return false
			}
			symbol = int32(out[n-1])
		}
		if bits.at > end {
			return false
		}
		for range count {
			out[n] = uint16(symbol)
			n++
		}
	}
	return true
}
