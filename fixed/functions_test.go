package fixed

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestSqrtIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 200_000 {
		root := random.Int64N(3037000499) >> random.IntN(32)
		for _, n := range []int64{int64(i), root * root, max(root*root-1, 0), random.Int64() >> random.IntN(63), math.MaxInt64} {
			if got, want := Sqrt(n), new(big.Int).Sqrt(big.NewInt(n)).Int64(); got != want {
				t.Fatalf("Sqrt(%d) = %d, want %d", n, got, want)
			}
		}
	}
}

func TestFunctionsAreWithinTheirStatedError(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 50_000 {
		n := random.Int64()>>random.IntN(63) | 1
		if got, want := Log2(n), math.Log2(float64(n))*(1<<LogBits); math.Abs(float64(got)-want) > 1 {
			t.Fatalf("Log2(%d) = %d, want %f", n, got, want)
		}
		e := random.Int64N(130<<LogBits) - 68<<LogBits
		if got, want := Exp2(e), math.Exp2(float64(e)/(1<<LogBits)); math.Abs(float64(got)-want) > 1+2e-6*want {
			t.Fatalf("Exp2(%d) = %d, want %f", e, got, want)
		}
		x, y := (random.Int64N(1<<39)-1<<38)>>random.IntN(39), (random.Int64N(1<<39)-1<<38)>>random.IntN(39)
		if got, want := Atan2(y, x), math.Atan2(float64(y), float64(x))*180_000/math.Pi; math.Abs(float64(got)-want) > 1 {
			t.Fatalf("Atan2(%d, %d) = %d, want %f", y, x, got, want)
		}
		a := Between(random.Uint32(), -85*Degree, 85*Degree)
		if got, want := Tan(a), math.Tan(float64(a)*math.Pi/180_000)*(1<<SlopeBits); math.Abs(float64(got)-want) > 0.6 {
			t.Fatalf("Tan(%v) = %d, want %f", a, got, want)
		}
	}
	if low, high := Between[Length](0, -3, 5), Between[Length](math.MaxUint32, -3, 5); low != -3 || high != 5 {
		t.Errorf("Between spans %d to %d", low, high)
	}
}
