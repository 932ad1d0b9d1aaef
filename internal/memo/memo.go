// Package memo remembers what was worked out from a value, for as long as that value lives.
package memo

import (
	"runtime"
	"sync"
	"weak"
)

// Of calls work once for each pointer, or a few times where calls race. A result
// must not point back to its argument, or neither is ever freed.
func Of[K, V any](work func(*K) V) func(*K) V {
	var known sync.Map
	return func(argument *K) V {
		key := weak.Make(argument)
		if result, ok := known.Load(key); ok {
			return result.(V)
		}
		result := work(argument)
		known.Store(key, result)
		runtime.AddCleanup(argument, func(key weak.Pointer[K]) { known.Delete(key) }, key)
		return result
	}
}
