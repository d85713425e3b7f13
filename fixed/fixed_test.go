package fixed

import (
	"flag"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes the properties' seed, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// The vectors are the known answers published with Random123, by D. E. Shaw Research.
func TestPhiloxMatchesRandom123(t *testing.T) {
	const ones = 0xffffffff
	for _, v := range []struct {
		counter [4]uint32
		key     [2]uint32
		want    [4]uint32
	}{
		{want: [4]uint32{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
		{[4]uint32{ones, ones, ones, ones}, [2]uint32{ones, ones}, [4]uint32{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
		{[4]uint32{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, [2]uint32{0xa4093822, 0x299f31d0}, [4]uint32{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
	} {
		if got := Philox(v.counter, v.key); got != v.want {
			t.Errorf("Philox(%x, %x) = %x, want %x", v.counter, v.key, got, v.want)
		}
	}
}

func TestStreamAddresses(t *testing.T) {
	s := Stream{Seed: 0x1122334455667788, Stage: 9}
	for n, zigzagged := range map[int32]uint32{0: 0, -1: 1, 1: 2, -2: 3, math.MaxInt32: 0xfffffffe, math.MinInt32: 0xffffffff} {
		key := [2]uint32{0x55667788, 0x11223344}
		if s.At(n, 5, 0xabcdef, 0x12) != Philox([4]uint32{zigzagged, 10, 9, 0xabcdef12}, key) ||
			s.At(-5, n, MaxEvent+1, 0) != Philox([4]uint32{9, zigzagged, 9, 0}, key) {
			t.Errorf("%d is at the wrong address", n)
		}
	}
}

// floorOf is the floor of a/b + halves/2.
func floorOf(a, b, halves int64) int64 {
	x := new(big.Rat).Add(big.NewRat(a, b), big.NewRat(halves, 2))
	return new(big.Int).Div(x.Num(), x.Denom()).Int64()
}

func TestDivisionsMatchExactFractions(t *testing.T) {
	check := func(t interface{ Fatalf(string, ...any) }, a, b int64, n uint) {
		ceil := floorOf(a, b, 0)
		if !big.NewRat(a, b).IsInt() {
			ceil++
		}
		if FloorDiv(a, b) != floorOf(a, b, 0) || CeilDiv(a, b) != ceil ||
			a <= math.MaxInt64-b/2 && RoundDiv(a, b) != floorOf(a, b, 1) ||
			a <= math.MaxInt64-1<<(n-1) && RoundShift(a, n) != floorOf(a, 1<<n, 1) {
			t.Fatalf("wrong for a = %d, b = %d, n = %d", a, b, n)
		}
	}
	for b := int64(1); b <= 8; b++ {
		for a := int64(0); a <= 40; a++ {
			check(t, a-20, b, uint(b))
			check(t, math.MinInt64+a, b, uint(b))
			check(t, math.MaxInt64-a, b, uint(b))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		check(t, rapid.Int64().Draw(t, "a"), rapid.Int64Min(1).Draw(t, "b"), rapid.UintRange(1, 62).Draw(t, "n"))
	})
}

func TestRoundMatchesBigRat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := big.NewRat(rapid.Int64().Draw(t, "a"), rapid.OneOf(rapid.Just[int64](2000), rapid.Int64Min(1)).Draw(t, "b"))
		// FloatString rounds halves away from zero too.
		want, _ := new(big.Int).SetString(strings.Replace(x.FloatString(3), ".", "", 1), 10)
		if got, ok := Round(x, 1000); ok != want.IsInt64() || ok && got != want.Int64() {
			t.Fatalf("Round(%v) = %d, %v, want %v", x, got, ok, want)
		}
	})
}

func TestDecimalIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, unit := rapid.Int64().Draw(t, "n"), rapid.SampledFrom([]int64{1, 1000, 1_000_000}).Draw(t, "unit")
		if x, ok := new(big.Rat).SetString(Decimal(n, unit)); !ok || x.Cmp(big.NewRat(n, unit)) != 0 {
			t.Fatalf("Decimal(%d, %d) = %s", n, unit, Decimal(n, unit))
		}
	})
	if got := Length(-63).String() + Ratio(1_500_000).String() + Angle(90_000).String(); got != "-0.063 m"+"1.5"+"90°" {
		t.Error(got)
	}
}

func TestSinCosAtEveryAngle(t *testing.T) {
	const turn = 360 * Degree
	for a := range turn {
		sin, cos := SinCos(a)
		wantSin, wantCos := math.Sincos(float64(a) * math.Pi / 180_000)
		tolerance := 4.0
		if a%(90*Degree) == 0 {
			tolerance = 0.5
		}
		if math.Abs(float64(sin)-wantSin*(1<<TrigBits)) > tolerance || math.Abs(float64(cos)-wantCos*(1<<TrigBits)) > tolerance {
			t.Fatalf("SinCos(%v) = %d, %d", a, sin, cos)
		}
		if s, c := SinCos(a - turn<<40); s != sin || c != cos {
			t.Fatalf("whole turns change SinCos(%v)", a)
		}
	}
}
