package speedtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/shirou/gopsutil/v3/disk"

	"tokcast/catalog"
)

const (
	// blockSize is one request: large enough for the system to split it and
	// keep an SSD's queue busy, small enough to cancel between two.
	blockSize = 8 * catalog.MiB
	// flushEvery keeps each flush short, since none can be cancelled.
	flushEvery = 8 * blockSize
	// leastFile gives each run one block.
	leastFile = runs * blockSize
	// trustedFile is about the largest cache inside a hard disk.
	trustedFile = 256 * catalog.MiB
)

const byHand = "; if you know the disk's read speed, correct that figure"

var (
	errInRAM  = errors.New("the folder for models is kept in RAM, not on a disk" + byHand)
	errCached = errors.New("the reads came from a cache, not from the disk" + byHand)
)

// diskPlan is the most that the disk test writes, and the longest that it
// writes and that it reads in one run.
type diskPlan struct {
	file       catalog.Bytes
	write, run time.Duration
}

func (p diskPlan) measure(ctx context.Context, opts Options, done tracker) (Measurement, error) {
	done(0)
	if opts.FreeRAM.Known() && opts.FreeRAM.Value/4 < blockSize {
		return Measurement{}, errors.New("too little memory is free; close some programs and test again")
	}
	space, err := freeSpace(opts.Dir)
	if err != nil {
		return Measurement{}, err
	}
	size, err := p.fileSize(space)
	if err != nil {
		return Measurement{}, err
	}
	block, release, err := allocate(blockSize) // on a page's edge, as uncached reads need
	if err != nil {
		return Measurement{}, fmt.Errorf("the system refused memory: %w", err)
	}
	defer release()
	file, err := createUncached(filepath.Join(opts.Dir, ".tokcast-speedtest-"+rand.Text()))
	if err != nil {
		return Measurement{}, fmt.Errorf("no uncached file could be made in %s: %w", opts.Dir, err)
	}
	defer file.Close()

	size, err = p.writeFile(ctx, file, block, size, done.part(0, 0.7))
	if err != nil {
		return Measurement{}, fmt.Errorf("writing the test file failed: %w", err)
	}
	return p.readFile(ctx, file, block, size, done.part(0.7, 1))
}

// freeSpace is the room in dir, which must be a folder on a disk.
func freeSpace(dir string) (catalog.Bytes, error) {
	if dir == "" {
		return 0, errors.New("no folder was chosen")
	}
	if info, err := os.Stat(dir); err != nil {
		return 0, fmt.Errorf("the folder cannot be opened: %w", err)
	} else if !info.IsDir() {
		return 0, fmt.Errorf("%s is not a folder", dir)
	}
	if inRAM(dir) {
		return 0, errInRAM
	}
	usage, err := disk.Usage(dir)
	if err != nil {
		return 0, fmt.Errorf("the free space in %s is unknown: %w", dir, err)
	}
	return catalog.Bytes(usage.Free), nil
}

// fileSize is the planned size within a quarter of the free space.
func (p diskPlan) fileSize(space catalog.Bytes) (catalog.Bytes, error) {
	if space/4 < leastFile {
		return 0, fmt.Errorf("the disk has %d MiB free, and the test needs %d", space/catalog.MiB, 4*leastFile/catalog.MiB)
	}
	return min(p.file, space/4) / blockSize * blockSize, nil
}

// writeFile writes up to limit bytes, fewer on a slow disk, and says how many.
func (p diskPlan) writeFile(ctx context.Context, file *os.File, block []byte, limit catalog.Bytes, done tracker) (catalog.Bytes, error) {
	var written catalog.Bytes
	for start := time.Now(); written < limit && (written < leastFile || time.Since(start) < p.write); {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		scramble(block, uint64(written))
		if _, err := file.Write(block); err != nil {
			return 0, err
		}
		written += blockSize
		if written%flushEvery == 0 {
			if err := file.Sync(); err != nil {
				return 0, err
			}
		}
		done(max(float64(written)/float64(limit), float64(time.Since(start))/float64(p.write)))
	}
	return written, file.Sync()
}

// readFile times one run in each stretch of the file. No byte is read twice,
// since a cache beneath the system might keep it.
func (p diskPlan) readFile(ctx context.Context, file *os.File, block []byte, size catalog.Bytes, done tracker) (Measurement, error) {
	stretch := size / blockSize / runs * blockSize
	rates := make([]float64, runs)
	var total catalog.Bytes
	fromCache := watchCache(file, size)
	for i := range rates {
		var read catalog.Bytes
		start := time.Now()
		for more := true; more; more = read < stretch && time.Since(start) < p.run {
			if err := ctx.Err(); err != nil {
				return Measurement{}, err
			}
			if _, err := file.ReadAt(block, int64(catalog.Bytes(i)*stretch+read)); err != nil {
				return Measurement{}, fmt.Errorf("reading the test file failed: %w", err)
			}
			read += blockSize
		}
		rates[i] = rate(read, time.Since(start))
		total += read
		done(float64(i+1) / runs)
	}
	if fromCache(total) {
		return Measurement{}, errCached
	}
	return judgeDisk(summarize(rates), size)
}

// judgeDisk refuses a speed that no drive's link carries, and doubts a small file.
func judgeDisk(m Measurement, file catalog.Bytes) (Measurement, error) {
	if m.Bandwidth > catalog.LinkBandwidth(5, 4) {
		return Measurement{}, errCached
	}
	if file < trustedFile {
		m.Warning = fmt.Sprintf("Only %d MiB could be written, so the drive's own cache may have raised the figure.", file/catalog.MiB)
	}
	return m, nil
}
