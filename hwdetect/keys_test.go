package hwdetect

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/hwdetect/internal/probe"
)

// Old bug reports must still replay, so a line of the list is never changed or removed.
func TestCaptureKeys(t *testing.T) {
	pinned, err := os.ReadFile("testdata/capture-keys.txt")
	if err != nil {
		t.Fatal(err)
	}
	keys := jsonKeys("", reflect.TypeFor[probe.Capture]())
	slices.Sort(keys)
	if diff := cmp.Diff(strings.Fields(string(pinned)), keys); diff != "" {
		t.Errorf("testdata/capture-keys.txt and the capture differ:\n%s", diff)
	}
}

// jsonKeys gives the path and kind of every value, as in ".nvml.devices[].name:string".
func jsonKeys(path string, t reflect.Type) (keys []string) {
	switch t.Kind() {
	case reflect.Pointer:
		return jsonKeys(path, t.Elem())
	case reflect.Slice:
		return jsonKeys(path+"[]", t.Elem())
	case reflect.Map:
		return jsonKeys(path+".*", t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			keys = append(keys, jsonKeys(path+"."+name, field.Type)...)
		}
		return keys
	default:
		return []string{path + ":" + t.Kind().String()}
	}
}
