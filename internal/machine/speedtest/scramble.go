package speedtest

import (
	"encoding/binary"
	"math/rand/v2"
)

// scramble fills a block with data that no system or drive can compress, or
// merge with a block of another seed.
func scramble(block []byte, seed uint64) {
	random := rand.NewPCG(seed, seed)
	for ; len(block) >= 8; block = block[8:] {
		binary.LittleEndian.PutUint64(block, random.Uint64())
	}
}
