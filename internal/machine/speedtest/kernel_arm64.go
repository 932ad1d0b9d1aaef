package speedtest

func kernels() []kernel { return []kernel{sumNEON} }

//go:noescape
func sumNEON(first *byte, gap, step, steps int, sums *[8]uint64)
