package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"tokcast/catalog"
	"tokcast/internal/model/gguf"
	"tokcast/internal/model/synthetic"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), testToken) || strings.ContainsAny(err.Error(), "\x1b\n") {
		t.Errorf("got %q, want %q in plain text, without the token", err, want)
	}
}

func TestListGroupsShardsAcrossPages(t *testing.T) {
	h := newHub(t)
	for name, size := range map[string]int64{
		"m-q4_k_m.gguf": 40, "BF16/m-00001-of-00002.gguf": 100, "BF16/m-00002-of-00002.gguf": 60, "m.Q8_0-00002-of-00003.gguf": 50,
		"mmproj-F16.gguf": 9, "imatrix_unsloth.gguf": 3, "README.md": 1,
	} {
		h.sized(name, size)
	}
	want := &Listing{Files: []File{
		{Path: "m-q4_k_m.gguf", Quant: "Q4_K_M", Size: 40, Shards: 1},
		{Path: "m.Q8_0-00002-of-00003.gguf", Quant: "Q8_0", Size: 50, Shards: 3, Missing: 2},
		{Path: "BF16/m-00001-of-00002.gguf", Quant: "BF16", Size: 160, Shards: 2},
	}, Projectors: []File{{Path: "mmproj-F16.gguf", Quant: "F16", Size: 9, Shards: 1}}}
	for _, repo := range []string{testRepo, "someone/renamed"} {
		h.mirror = repo == testRepo
		got, err := clientOf(h.api, testToken).List(t.Context(), Ref{Repo: repo})
		if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Listing{}, File{}), cmpopts.IgnoreTypes(Ref{})); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", repo, err, diff)
		}
	}
}

func TestLookupReadsOnlyAHeader(t *testing.T) {
	for ignoresRange, mostSent := range map[bool]int64{false: 8 * megabyte, true: 100 * megabyte} {
		h := newHub(t)
		h.gated, h.ignoresRange = true, ignoresRange
		size := h.model("Qwen3-8B-Q4_K_M.gguf", "Q4_K_M")
		h.sized("Qwen3-8B-UD-Q4_K_XL.gguf", 5e9)
		h.sized("Qwen3-8B-Q4_0_4_4.gguf", 4e9)
		h.sized("draft-Q8_0.gguf", 1e6)
		found := must(clientOf(h.api, testToken).Lookup(t.Context(), testRepo))
		m := found.Model
		if diff := cmp.Diff(map[string]catalog.Bytes{"Q4_K_M": size, "UD-Q4_K_XL": 5e9}, sizesOf(m)); diff != "" {
			t.Error(diff)
		}
		if m.Source.SameAs != "Qwen/Qwen3-8B" || m.GGUFRepo != testRepo || found.Quant != nil || m.Validate() != nil || !strings.Contains(fmt.Sprint(found.Notes), "draft-Q8_0") {
			t.Errorf("got %+v with notes %q", m.Source, found.Notes)
		}
		h.serving.Wait()
		if h.sent.Load() > mostSent {
			t.Errorf("ignoring Range %v: %d bytes were sent", ignoresRange, h.sent.Load())
		}
	}
}

func TestLookupOfOneFile(t *testing.T) {
	h := newHub(t)
	h.sized("Qwen3-8B-Q4_K_M.gguf", 5e9)
	h.model("grün #1/Qwen3-8B-Q8_0.gguf", "Q8_0")
	page := h.api.URL + "/" + testRepo
	for _, text := range []string{testRepo + ":q8_0", page + "/tree/main/gr%C3%BCn%20%231", page + "/blob/main/grün %231/Qwen3-8B-Q8_0.gguf"} {
		if found, err := clientOf(h.api, "").Lookup(t.Context(), text); err != nil || found.Quant.Name != "Q8_0" || len(found.Model.Quants()) != 2 {
			t.Errorf("%s: %+v, %v", text, found, err)
		}
	}
}

func TestLookupOfASplitFileWithAProjector(t *testing.T) {
	h := newHub(t)
	size := h.model("whole", "Q6_K")
	file := must(os.Open(filepath.Join(h.dir, "whole")))
	defer file.Close()
	header := must(gguf.Read(file, int64(size)))
	tensors := header.Tensors
	write := func(name string) {
		if err := synthetic.WriteHeader(h.create(name).Name(), header); err != nil {
			t.Fatal(err)
		}
	}
	for i, part := range [][]gguf.Tensor{tensors[:100], tensors[100:]} {
		header.Numbers["split.no"], header.Numbers["split.count"], header.Tensors = []int{i}, []int{2}, part
		write(fmt.Sprintf("Q6_K/Qwen3-8B-Q6_K-%05d-of-00002.gguf", i+1))
	}
	header = &gguf.Header{Texts: map[string]string{"general.architecture": "clip"}, Tensors: tensors[:1]}
	write("mmproj-F16.gguf")
	m := must(clientOf(h.api, "").Lookup(t.Context(), testRepo)).Model
	if m.Depth() != 36 || sizesOf(m)["Q6_K"] < size.Times(0.99) || !m.Vision {
		t.Errorf("got %d layers, files %v and vision %v", m.Depth(), sizesOf(m), m.Vision)
	}
}

func TestLookupFallsBackToTheConfig(t *testing.T) {
	h := newHub(t)
	h.sized("model.safetensors", 1e9)
	h.text("config.json", "\ufeff"+`{"model_type": "llama", "hidden_size": 512, "intermediate_size": 1024, "num_hidden_layers": 3,
		"num_attention_heads": 8, "vocab_size": 1000, "max_position_embeddings": 2048}`)
	found := must(clientOf(h.api, "").Lookup(t.Context(), testRepo))
	if found.Model.Depth() != 3 || found.Model.ID != testRepo || len(found.Notes) != 1 {
		t.Errorf("got %+v", found)
	}
}

func TestLookupNamesWhatIsWrongWithARepository(t *testing.T) {
	h := newHub(t)
	lookup := func(token, text string) error {
		_, err := clientOf(h.api, token).Lookup(t.Context(), text)
		return err
	}
	wantError(t, lookup("", testRepo), "neither")
	h.text("a\x1b[2J-Q4_0.gguf", "<!DOCTYPE html><html><body>Sign in</body></html>")
	h.sized("b-Q8_0-00001-of-00002.gguf", 10)
	for text, want := range map[string]string{
		"someone/else": "no such repository", testRepo + "/tree/v9": "no such branch",
		testRepo + ":Q2_K": "it has Q8_0, Q4_0", testRepo + "/c.gguf": "no file",
	} {
		err := lookup("", text)
		wantError(t, err, want)
		if !errors.Is(err, ErrNotFound) {
			t.Errorf("%s is not marked as not found", text)
		}
	}
	wantError(t, lookup("", testRepo+":Q8_0"), "lacks 1 of its 2 shards")
	wantError(t, lookup("", testRepo), "web page")
	h.gated = true
	wantError(t, lookup("", testRepo), "set HF_TOKEN")
	wantError(t, lookup("hf_other", testRepo), "HF_TOKEN has no access")
	wantError(t, lookup(testToken+"\nx", testRepo), "copy it again")
	if printed := fmt.Sprintf("%+v %#[1]v", clientOf(h.api, testToken)); strings.Contains(printed, testToken) {
		t.Error("a client prints its token")
	}
}

func TestBadServers(t *testing.T) {
	status := func(code int, header, value string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set(header, value)
			w.WriteHeader(code)
			_, _ = io.WriteString(w, "[]")
		}
	}
	for want, handler := range map[string]http.HandlerFunc{
		"try again in 55 s":        status(http.StatusTooManyRequests, "RateLimit", `"api";r=0;t=55`),
		"try again in 1 s":         status(http.StatusTooManyRequests, "Retry-After", "0"),
		"failing (503":             status(http.StatusServiceUnavailable, "X-Error-Message", testToken),
		"does not accept HF_TOKEN": status(http.StatusUnauthorized, "X-Error-Message", "Invalid credentials"),
		"redirects more than":      status(http.StatusFound, "Location", "/again"),
		"limit of 200 pages":       status(http.StatusOK, "Link", `</again>; rel="next"`),
		"broke off":                status(http.StatusOK, "Content-Length", "100"),
		"other than a listing":     func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") },
		"limit of 16 MB":           func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 17*megabyte)) },
	} {
		_, err := clientOf(serve(t, handler), testToken).Lookup(t.Context(), testRepo)
		wantError(t, err, want)
	}
}

func TestWrongRange(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Range") != "" {
			w.Header().Set("Content-Range", "bytes 7-8/9")
			w.WriteHeader(http.StatusPartialContent)
		}
		_, _ = io.WriteString(w, `[{"type": "file", "path": "a.gguf", "size": 135, "lfs": {"size": 9000}}]`)
	})
	_, err := clientOf(server, "").Lookup(t.Context(), testRepo)
	wantError(t, err, "another part")
}

func TestAShortRateLimitIsWaitedOut(t *testing.T) {
	var requests atomic.Int32
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.Header().Set("RateLimit", `"api";r=0;t=0`)
			w.WriteHeader(http.StatusTooManyRequests)
		}
		_, _ = io.WriteString(w, "[]")
	})
	if _, err := clientOf(server, "").List(t.Context(), Ref{Repo: testRepo}); err != nil || requests.Load() != 2 {
		t.Errorf("%d requests: %v", requests.Load(), err)
	}
}

func TestNoAnswer(t *testing.T) {
	server := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	c := clientOf(server, "")
	c.Timeout = 20 * time.Millisecond
	_, err := c.Lookup(t.Context(), testRepo)
	wantError(t, err, "did not answer within 20ms")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := c.Lookup(ctx, testRepo); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}

	server.Close()
	c.Timeout = 0
	_, err = c.Lookup(t.Context(), testRepo)
	wantError(t, err, "check the network")
	_, err = new(Client).Lookup(t.Context(), testRepo)
	wantError(t, err, "HF_ENDPOINT")
}

func sizesOf(m *catalog.Model) map[string]catalog.Bytes {
	sizes := map[string]catalog.Bytes{}
	for _, d := range m.Downloads {
		if d.File != "" && d.Repo == m.GGUFRepo {
			sizes[d.Quant] = d.Size
		}
	}
	return sizes
}
