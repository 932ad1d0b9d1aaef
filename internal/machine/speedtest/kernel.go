package speedtest

import "unsafe"

const (
	lineSize     = 64
	linesPerStep = 8
)

// kernel reads eight cache lines, gap bytes apart, then moves on by step bytes
// and repeats, steps times and at least once. It adds each line's words to
// sums, so that a test can tell that every byte was read. The function kernels
// lists those that this CPU can run.
type kernel func(first *byte, gap, step, steps int, sums *[8]uint64)

// sumPlain is the kernel where there is no assembly.
func sumPlain(first *byte, gap, step, steps int, sums *[8]uint64) {
	a, b, c, d, e, f, g, h := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
	for i := range steps {
		for j := range linesPerStep {
			w := (*[8]uint64)(unsafe.Add(unsafe.Pointer(first), i*step+j*gap))
			a, b, c, d, e, f, g, h = a+w[0], b+w[1], c+w[2], d+w[3], e+w[4], f+w[5], g+w[6], h+w[7]
		}
	}
	*sums = [8]uint64{a, b, c, d, e, f, g, h}
}

// reader reads every byte of a chunk once.
type reader func(chunk []byte, sums *[8]uint64)

// inOrder reads a chunk from start to end.
func (k kernel) inOrder(chunk []byte, sums *[8]uint64) {
	const step = linesPerStep * lineSize
	k(&chunk[0], lineSize, step, len(chunk)/step, sums)
}

// inStreams reads a chunk's eighths side by side. On some CPUs that keeps more
// prefetches in flight; on others it is slower.
func (k kernel) inStreams(chunk []byte, sums *[8]uint64) {
	gap := len(chunk) / linesPerStep
	k(&chunk[0], gap, lineSize, gap/lineSize, sums)
}

// readers lists every way in which this CPU can read a chunk.
func readers() []reader {
	var all []reader
	for _, k := range kernels() {
		all = append(all, k.inOrder, k.inStreams)
	}
	return all
}
