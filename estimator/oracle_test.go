package estimator_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/model/synthetic"
)

// answers reads what llama.cpp told "make oracle", without the header.
func answers(t *testing.T, name string) [][]string {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(string(valueOf(os.ReadFile("testdata/" + name)))))
	reader.Comment = '#'
	rows := valueOf(reader.ReadAll())
	if len(rows) < 2 {
		t.Fatalf("%s has no answers", name)
	}
	return rows[1:]
}

func valueOf[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unpublished is a model whose every size must be computed.
func unpublished(id string) *catalog.Model {
	model := *valueOf(catalog.FindModel(id))
	model.Downloads = nil
	return &model
}

func inRAM(t *testing.T, model *catalog.Model, quant *catalog.Quant, context int, o estimator.Options) estimator.Use {
	t.Helper()
	e := newEstimator(t, machineWith(t), estimator.Workload{Context: context, Prompt: 1, Answer: 1}, o)
	return valueOf(e.Estimate(model, quant)).Memory.Host
}

// agrees allows for the log's two decimals, and a share of the answer.
func agrees(t *testing.T, what string, got catalog.Bytes, answer string, share float64) {
	t.Helper()
	mib, want := float64(got)/float64(catalog.MiB), valueOf(strconv.ParseFloat(answer, 64))
	if math.Abs(mib-want) > 0.011+share*want {
		t.Errorf("%s is %.2f MiB, but llama.cpp says %.2f", what, mib, want)
	}
}

func TestSizesAgreeWithLlamaCpp(t *testing.T) {
	for _, row := range answers(t, "oracle-sizes.csv") {
		model, quant := unpublished(row[0]), valueOf(catalog.FindQuant(row[2]))
		what := model.Name + " in " + quant.Name
		// The catalog leaves out a few norms and biases.
		agrees(t, what, inRAM(t, model, quant, 512, estimator.Options{}).Weights, row[3], 0.00005)

		got, want := map[string]int{}, map[string]int{}
		for _, tensor := range valueOf(synthetic.Tensors(model, row[1], quant)) {
			got[tensor.Encoding]++
		}
		delete(got, "F32")
		for word := range strings.FieldsSeq(row[4]) {
			encoding, count, _ := strings.Cut(word, "=")
			want[encoding] = valueOf(strconv.Atoi(count))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("matrices of %s (-llama.cpp +ours):\n%s", what, diff)
		}
	}
}

func TestCacheAndStateAgreeWithLlamaCpp(t *testing.T) {
	for _, row := range answers(t, "oracle-caches.csv") {
		options := estimator.Options{CacheType: estimator.CacheType(row[2]), Parallel: valueOf(strconv.Atoi(row[3]))}
		use := inRAM(t, unpublished(row[0]), nil, valueOf(strconv.Atoi(row[1])), options)
		what := strings.Join(row[:4], " ")
		agrees(t, "the cache of "+what, use.KV, row[4], 0)
		agrees(t, "the state of "+what, use.State, row[5], 0)
	}
}
