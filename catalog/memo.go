package catalog

import (
	"runtime"
	"sync"
	"weak"
)

// Memoize calls work once for each pointer, or a few times where calls race. A result
// must not point back to its argument, or neither is ever freed.
func Memoize[K, V any](work func(*K) V) func(*K) V {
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
