#include "textflag.h"

// func prefetchPatch(ranges *int32, leaves *uint8)
TEXT ·prefetchPatch(SB), NOSPLIT, $0-16
	MOVQ       ranges+0(FP), AX
	MOVQ       leaves+8(FP), BX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	RET

// func prefetchLeaf(heights []int32, cols int)
TEXT ·prefetchLeaf(SB), NOSPLIT, $0-32
	MOVQ heights_base+0(FP), AX
	MOVQ cols+24(FP), BX
	MOVQ $5, CX                 // a leaf's rows, and its samples in each

row:
	PREFETCHT0 (AX)
	PREFETCHT0 16(AX)
	LEAQ       (AX)(BX*4), AX
	DECQ       CX
	JNZ        row
	RET
