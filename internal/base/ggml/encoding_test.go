package ggml

import "testing"

func TestEveryEncodingFallsBackToOneThatFillsAnyRow(t *testing.T) {
	for name, e := range encodings() {
		if e.block&(e.block-1) != 0 || e.ForWidth(33).block != 1 || e.ForWidth(4096) != e {
			t.Errorf("%s: %+v", name, e)
		}
	}
}

func TestBytesCountsWholeBlocks(t *testing.T) {
	// ggml-common.h: a Q4_K block holds 256 weights in 144 bytes.
	if got := Named("Q4_K").Bytes(512); got != 288 {
		t.Errorf("got %d", got)
	}
}
