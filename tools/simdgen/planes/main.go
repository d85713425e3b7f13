// Planes writes the vector code of simd.Flagged and simd.Higher.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	flagged()
	higher()
	build.Generate()
}

// bytesToBits returns a bit for each of 64 bytes, which part gives 32 at a time.
func bytesToBits(part func(half int) reg.VecVirtual) {
	bits := [2]reg.GPVirtual{build.GP64(), build.GP64()}
	for half := range bits {
		build.VPMOVMSKB(part(half), bits[half].As32())
	}
	build.SHLQ(operand.U8(32), bits[1])
	build.ORQ(bits[1], bits[0])
	build.Store(bits[0], build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

// narrow packs two vectors of masks into one, in order.
func narrow(a, b reg.VecVirtual) reg.VecVirtual {
	build.VPACKSSWB(b, a, a)
	build.VPERMQ(operand.U8(0xD8), a, a)
	return a
}

func flagged() {
	build.TEXT("flaggedAVX2", build.NOSPLIT, "func(marks *[64]uint16, flags, wanted uint16) uint64")
	build.Pragma("noescape")
	marks := build.Load(build.Param("marks"), build.GP64())
	broadcast := func(name string) reg.VecVirtual {
		v := build.YMM()
		build.VMOVD(build.Load(build.Param(name), build.GP32()), v.AsX())
		build.VPBROADCASTW(v.AsX(), v)
		return v
	}
	flags, wanted := broadcast("flags"), broadcast("wanted")
	test := func(group int) reg.VecVirtual {
		v := build.YMM()
		build.VPAND(operand.Mem{Base: marks, Disp: 32 * group}, flags, v)
		build.VPCMPEQW(wanted, v, v)
		return v
	}
	bytesToBits(func(half int) reg.VecVirtual { return narrow(test(2*half), test(2*half+1)) })
}

func higher() {
	build.TEXT("higherAVX2", build.NOSPLIT, "func(a, b *[64]int32, by int32) uint64")
	build.Pragma("noescape")
	a, b, by := build.Load(build.Param("a"), build.GP64()), build.Load(build.Param("b"), build.GP64()), build.YMM()
	build.VMOVD(build.Load(build.Param("by"), build.GP32()), by.AsX())
	build.VPBROADCASTD(by.AsX(), by)
	test := func(group int) reg.VecVirtual {
		v := build.YMM()
		build.VMOVDQU(operand.Mem{Base: a, Disp: 32 * group}, v)
		build.VPSUBD(operand.Mem{Base: b, Disp: 32 * group}, v, v)
		build.VPCMPGTD(by, v, v)
		return v
	}
	bytesToBits(func(half int) reg.VecVirtual {
		return narrow(narrow(test(4*half), test(4*half+1)), narrow(test(4*half+2), test(4*half+3)))
	})
}
