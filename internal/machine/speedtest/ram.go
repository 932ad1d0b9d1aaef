package speedtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"tokcast/catalog"
)

const (
	// chunkSize is what a thread takes at a time. Threads share one queue, so
	// slow cores hold up no fast ones, and no chunk comes round before all the
	// others have passed through the caches.
	chunkSize = 2 * catalog.MiB
	// bufferPerThread grows the buffer on servers, whose caches reach 1 GiB.
	bufferPerThread = 32 * catalog.MiB
	// leastBuffer is the size below which a figure would be the caches' own.
	leastBuffer = 64 * catalog.MiB
)

// ramPlan is the buffer that the RAM test wants, and how long it reads to try
// a reader and to time a run.
type ramPlan struct {
	buffer     catalog.Bytes
	trial, run time.Duration
}

func (p ramPlan) measure(ctx context.Context, free catalog.Figure[catalog.Bytes], done tracker) (Measurement, error) {
	done(0)
	threads := runtime.GOMAXPROCS(0) // Go keeps it within affinity and a cgroup's quota.
	size, warning, err := p.bufferSize(free, threads)
	if err != nil {
		return Measurement{}, err
	}
	buffer, release, err := allocate(size)
	if err != nil {
		return Measurement{}, fmt.Errorf("the system refused %d MiB of memory: %w", size/catalog.MiB, err)
	}
	defer release()

	s := &sweep{buffer: buffer, threads: threads}
	s.fill(ctx, done.part(0, 0.2))
	read := s.fastest(ctx, p.trial, done.part(0.2, 0.45))
	rates := make([]float64, runs)
	start, cpuBefore := time.Now(), cpuTime()
	for i := range rates {
		rates[i] = s.time(ctx, read, p.run)
		if err := ctx.Err(); err != nil {
			return Measurement{}, err
		}
		done.part(0.45, 1)(float64(i+1) / runs)
	}
	share := float64(cpuTime()-cpuBefore) / float64(time.Since(start)) / float64(threads)
	m := summarize(rates)
	m.Warning = cmp.Or(warning, crowdedWarning(share), m.Warning)
	return m, nil
}

// crowdedWarning doubts a test that got too small a share of its cores' time.
// A steady load lowers every run alike, so their variation does not show it.
func crowdedWarning(share float64) string {
	if share >= 0.85 {
		return ""
	}
	return fmt.Sprintf("The test got only %.0f%% of the cores' time, so the figure may be low. Close busy programs and test again.", 100*share)
}

// bufferSize is the planned size within a quarter of the free memory, with a
// warning where that leaves under half of it.
func (p ramPlan) bufferSize(free catalog.Figure[catalog.Bytes], threads int) (size catalog.Bytes, warning string, err error) {
	if !free.Known() {
		return 0, "", errors.New("how much memory is free is unknown, so none can safely be taken")
	}
	wanted := max(p.buffer, catalog.Bytes(threads)*bufferPerThread, leastBuffer)
	size = min(wanted, free.Value/4) / chunkSize * chunkSize
	if size < leastBuffer {
		return 0, "", fmt.Errorf("under %d MiB of memory is free; close some programs and test again", 4*leastBuffer/catalog.MiB)
	}
	if size < wanted/2 {
		warning = fmt.Sprintf("Only %d MiB could be used, so the CPU's caches may have raised the figure. Close some programs and test again.", size/catalog.MiB)
	}
	return size, warning, nil
}

// sweep passes over a buffer, chunk by chunk, on many threads.
type sweep struct {
	buffer  []byte
	threads int
	taken   atomic.Int64 // chunks handed out so far
}

func (s *sweep) chunks() int64 { return int64(len(s.buffer)) / int64(chunkSize) }

func (s *sweep) chunk(n int64) []byte {
	return s.buffer[n%s.chunks()*int64(chunkSize):][:chunkSize]
}

func (s *sweep) onEveryThread(work func()) {
	var group sync.WaitGroup
	for range s.threads {
		group.Go(work)
	}
	group.Wait()
}

// fill writes every page: an untouched one is the system's single page of zeros.
func (s *sweep) fill(ctx context.Context, done tracker) {
	const parts = 8
	for part := int64(1); part <= parts && ctx.Err() == nil; part++ {
		end := s.chunks() * part / parts
		s.onEveryThread(func() {
			for n := s.taken.Add(1); n <= end && ctx.Err() == nil; n = s.taken.Add(1) {
				scramble(s.chunk(n-1), uint64(n))
			}
		})
		s.taken.Store(end)
		done(float64(part) / parts)
	}
}

// fastest tries each reader twice, since a short trial is easily disturbed.
func (s *sweep) fastest(ctx context.Context, trial time.Duration, done tracker) reader {
	candidates := readers()
	best, bestRate := candidates[0], 0.0
	trials := 2 * len(candidates)
	for i := 0; i < trials && ctx.Err() == nil; i++ {
		read := candidates[i%len(candidates)]
		if r := s.time(ctx, read, trial); r > bestRate {
			best, bestRate = read, r
		}
		done(float64(i+1) / float64(trials))
	}
	return best
}

// time reads for a while, and returns all threads' speed together in GB/s.
func (s *sweep) time(ctx context.Context, read reader, length time.Duration) float64 {
	before, start := s.taken.Load(), time.Now()
	s.onEveryThread(func() {
		var sums [8]uint64
		for more := true; more; more = ctx.Err() == nil && time.Since(start) < length {
			read(s.chunk(s.taken.Add(1)-1), &sums)
		}
	})
	return rate(catalog.Bytes(s.taken.Load()-before)*chunkSize, time.Since(start))
}
