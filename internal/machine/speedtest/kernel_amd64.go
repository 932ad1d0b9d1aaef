package speedtest

import "golang.org/x/sys/cpu"

func kernels() []kernel {
	usable := []kernel{sumSSE2}
	if cpu.X86.HasAVX2 {
		usable = append(usable, sumAVX2)
	}
	if cpu.X86.HasAVX512F {
		usable = append(usable, sumAVX512)
	}
	return usable
}

//go:noescape
func sumSSE2(first *byte, gap, step, steps int, sums *[8]uint64)

//go:noescape
func sumAVX2(first *byte, gap, step, steps int, sums *[8]uint64)

//go:noescape
func sumAVX512(first *byte, gap, step, steps int, sums *[8]uint64)
