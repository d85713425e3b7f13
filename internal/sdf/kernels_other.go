//go:build !amd64

package sdf

func noKernel() { panic("sdf: there is no vector code for this processor") }

func rampAVX2(*[512]int32, *[5]int32) { noKernel() }

func groundAVX2(*[512]int32, *[64]int32, int32) { noKernel() }

func narrowAVX2(*[512]int32, *[512]int16) { noKernel() }

func capAVX2(*[512]int32, *[512]int32) { noKernel() }

func blendAVX2(*[512]int32, *[512]int32, *int32) { noKernel() }

func fadeAVX2(*[512]int32, *[512]int32, *[512]int32, *int32) { noKernel() }

func protectAVX2(*[512]int32, *[512]int32, *int32) { noKernel() }

func octaveAVX2(*[512]int32, *int32) { noKernel() }

func ellipsoidAVX2(*[512]int32, *[512]int32, *[512]int32, *[512]int32, *int32) { noKernel() }

func boxAVX2(*[512]int32, *[512]int32, *[512]int32, *[512]int32, *int32) { noKernel() }

func cylinderAVX2(*[512]int32, *[512]int32, *[512]int32, *[512]int32, *int32) { noKernel() }

func torusAVX2(*[512]int32, *[512]int32, *[512]int32, *[512]int32, *int32) { noKernel() }

func strataAVX2(*[512]int32, *[512]int32, *[512]int32, *[512]int32, *int32) { noKernel() }

func capsuleAVX2(*[512]int32, *[512]int32, *[512]int32, *[512]int32, *[512]int32, *int32, *[3]int32) {
	noKernel()
}

func tubeAVX2(*[512]int32, *[512]int32, *[512]int32, *[512]int32, *[512]int32, *int32, *[3]int32) {
	noKernel()
}
