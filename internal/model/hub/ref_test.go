package hub

import (
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	const repo = "unsloth/Qwen3-8B-GGUF"
	whole := Ref{Repo: repo, Revision: "main"}
	c := &Client{Endpoint: "http://127.0.0.1:9/mirror/"}
	for text, want := range map[string]Ref{
		repo:                                 whole,
		"\ufeff \"" + repo + "/\"\r\n":       whole,
		"HF.co/" + repo + ":latest":          whole,
		"hf://" + repo:                       whole,
		"<https://hf.co/" + repo + ".git>":   whole,
		"http://127.0.0.1:9/mirror/" + repo:  whole,
		"hf.co/" + repo + "/discussions/3":   whole,
		"hf.co/" + repo + "?library=gguf#up": whole,
		repo + ":q4_k_m":                     {repo, "main", "", "q4_k_m"},
		repo + "/a.gguf":                     {repo, "main", "a.gguf", ""},
		"hf.co/" + repo + "/tree/v2/BF16/":   {repo, "v2", "BF16", ""},
		"hf.co/" + repo + "/blob/refs%2Fpr%2F3/a%20%C3%BC.gguf":                 {repo, "refs/pr/3", "a ü.gguf", ""},
		"hf.co/" + repo + "/blob/refs/pr/3/config.json":                         {repo, "refs/pr/3", "config.json", ""},
		"hf.co/" + repo + "?show_file_info=Q8_0%2Fa.gguf":                       {repo, "main", "Q8_0/a.gguf", ""},
		"https://huggingface.co/" + repo + "/resolve/main/a.gguf?download=true": {repo, "main", "a.gguf", ""},
	} {
		got, err := c.Parse(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
	for text, want := range map[string]string{
		"": "no Hugging Face model", "qwen3": "no Hugging Face model", "a b/c": "no Hugging Face model", "../x": "no Hugging Face model",
		"a/b:": "no Hugging Face model", "hf.co/unsloth": "no Hugging Face model", "a/\x1b[2J": `\x1b`,
		"hf.co/datasets/a/b": "datasets", "https://hf.co.invalid/a/b": "HF_ENDPOINT", "https://hf.co/%zz": "cannot be read",
		"hf.co/a/b/blob/main/%2E%2E/x": "inside a repository", strings.Repeat("a", 5000): "limit",
	} {
		if _, err := c.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a/b:Q4_0", "https://hf.co/a/b/blob/refs/pr/1/c%20d.gguf?show_file_info=x", "hf://a/b/c.gguf"} {
		f.Add(seed)
	}
	c := &Client{Endpoint: "http://127.0.0.1:9"}
	f.Fuzz(func(t *testing.T, text string) {
		ref, err := c.Parse(text)
		if err != nil {
			return
		}
		u, err := c.fileAddress(ref, ref.Path)
		if err != nil || !c.isEndpoint(u) || u.RawQuery != "" || u.Path != "/"+ref.Repo+"/resolve/"+ref.Revision+"/"+ref.Path || strings.Contains(u.Path, "/../") {
			t.Errorf("%q leads to %v: %v", text, u, err)
		}
	})
}

func TestWhichAddressesGetTheToken(t *testing.T) {
	c := &Client{Endpoint: "hub.invalid"}
	for address, want := range map[string]bool{
		"https://HUB.invalid/a": true, "http://hub.invalid": false, "https://cdn.hub.invalid": false, "https://hub.invalid:444": false,
	} {
		if u, _ := url.Parse(address); c.isEndpoint(u) != want || isLoopback(u) {
			t.Errorf("%s: want endpoint %v, and no loopback", address, want)
		}
	}
}
