package catalog

import (
	"runtime"
	"testing"
	"time"
	"weak"
)

type big [1 << 10]byte

func TestWorkIsDoneOnceForEachPointer(t *testing.T) {
	calls := 0
	of := Memoize(func(*big) int { calls++; return calls })
	a, b := new(big), new(big)
	if got := [3]int{of(a), of(b), of(a)}; got != [3]int{1, 2, 1} {
		t.Errorf("got %v", got)
	}
}

func TestAResultGoesWithItsArgument(t *testing.T) {
	of := Memoize(func(*big) *big { return new(big) })
	result := weak.Make(of(new(big)))
	for range 1000 {
		runtime.GC()
		if result.Value() == nil {
			runtime.KeepAlive(of)
			return
		}
		time.Sleep(time.Millisecond) // cleanups run on a goroutine of their own
	}
	t.Error("the result was kept")
}
