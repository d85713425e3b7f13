package cubes

import (
	"math"
	"math/rand/v2"
	"testing"
)

// surface returns the triangles of a block of samples, with air all around it.
func surface(size, side int32, density func(x, y, z int32) int16) (all []Triangle) {
	for i := range (size + 1) * (size + 1) * (size + 1) {
		cell := Vertex{i%(size+1) - 1, i/(size+1)%(size+1) - 1, i/(size+1)/(size+1) - 1}
		var c Corners
		for k := range int32(8) {
			if x, y, z := cell[0]+k&1, cell[1]+k>>1&1, cell[2]+k>>2; min(x, y, z) >= 0 && max(x, y, z) < size {
				c[k] = density(x, y, z)
			}
		}
		for _, t := range c.Append(nil, side) {
			for k := range 9 {
				t[k/3][k%3] += cell[k%3] * side
			}
			all = append(all, t)
		}
	}
	return all
}

// checkClosed returns the volume that the triangles enclose.
func checkClosed(t *testing.T, all []Triangle) (volume float64) {
	t.Helper()
	edges := map[[2]Vertex]int{}
	for _, tri := range all {
		var normal [3]int64
		for k := range 3 {
			edges[[2]Vertex{tri[k], tri[(k+1)%3]}]++
			u, v := (k+1)%3, (k+2)%3
			normal[k] = int64(tri[1][u]-tri[0][u])*int64(tri[2][v]-tri[0][v]) - int64(tri[1][v]-tri[0][v])*int64(tri[2][u]-tri[0][u])
			volume += float64(normal[k]) * float64(tri[0][k]) / 6
		}
		if normal == [3]int64{} {
			t.Fatalf("%v has no area", tri)
		}
	}
	for e, n := range edges {
		if back := edges[[2]Vertex{e[1], e[0]}]; n != 1 || back != 1 {
			t.Fatalf("%v is used %d times, and its opposite %d", e, n, back)
		}
	}
	return volume
}

func TestEveryCaseIsClosed(t *testing.T) {
	t.Parallel()
	for rock := 1; rock < 256; rock++ {
		all := surface(2, 250, func(x, y, z int32) int16 { return int16(rock>>(x|y<<1|z<<2)&1*2 - 1) })
		if checkClosed(t, all) <= 0 {
			t.Fatalf("case %d is inside out", rock)
		}
	}
}

func TestNoiseIsClosed(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	values := []int16{math.MinInt16, -4096, -70, -1, 0, 1, 2, 90, 4096, math.MaxInt16}
	var samples [24][24][24]int16
	for i := range int32(24 * 24 * 24) {
		samples[i%24][i/24%24][i/576] = values[random.IntN(len(values))]
	}
	checkClosed(t, surface(24, 250, func(x, y, z int32) int16 { return samples[x][y][z] }))
}

func TestRockStaysJoinedAcrossAFace(t *testing.T) {
	t.Parallel()
	if rock, air := len(Table(0b1001)), len(Table(^uint8(0b1001))); rock != 4 || air != 2 {
		t.Fatalf("opposite corners of rock have %d triangles and of air %d, want one sheet of 4 and two of 1", rock, air)
	}
}

func TestCrossing(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]int16{{100, -150, 100}, {-100, 150, 100}, {0, 9, 1}, {9, 0, 249}, {1, -3, 63}, {math.MinInt16, math.MaxInt16, 125}} {
		if got := Crossing(c[0], c[1], 250); got != int32(c[2]) {
			t.Errorf("from %d to %d: got %d, want %d", c[0], c[1], got, c[2])
		}
	}
}
