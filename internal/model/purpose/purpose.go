// Package purpose names the files and models that look like a chat model and are none.
package purpose

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// Other is what something is, in place of a model that writes text token by token. It is an error.
type Other string

// The things that people keep beside their chat models.
const (
	Embedding  Other = "an embedding model"
	Reranker   Other = "a reranker"
	Classifier Other = "a reranker or classifier"
	Reward     Other = "a reward model"
	Encoder    Other = "an encoder, for embedding or classifying"
	Translator Other = "an encoder-decoder model"
	Diffusion  Other = "a diffusion model"
	Listener   Other = "a model that transcribes speech"
	Speaker    Other = "a model that makes speech"
	Drafter    Other = "a drafter, which speeds up another model"
	Projector  Other = "a projector"
	Adapter    Other = "an adapter"
	Statistics Other = "an importance matrix"
)

func (o Other) Error() string {
	return "it is " + string(o) + ", not a chat model, so Tokcast does not forecast or rank it"
}

type family struct {
	pattern *regexp.Regexp
	is      Other
}

// families are matched against a config's model_type and a GGUF file's architecture, in this order.
var families = sync.OnceValue(func() []family {
	return []family{
		{regexp.MustCompile(`eagle|dflash|dspark|[-_](assistant|mtp)$`), Drafter},
		{regexp.MustCompile(`embed(ding)?\d*$`), Embedding},
		{regexp.MustCompile(`bert|^(mpnet|electra|clip|siglip\d*)$`), Encoder},
		{regexp.MustCompile(`^t5encoder$`), Encoder},
		{regexp.MustCompile(`^(u?m?t5|t5gemma\d*|m?bart|marian|m2m_100)$`), Translator},
		{regexp.MustCompile(`whisper|wav2vec|parakeet|moonshine|asr$`), Listener},
		{regexp.MustCompile(`tts|wavtokenizer|^(kokoro|zonos\d*|bark|vits|csm)$`), Speaker},
		{regexp.MustCompile(`diffusion|^(dream|llada.*|rnd1|flux\d*|sd\d|sdxl|wan|ltxv|hyvid|lumina2|qwen_image)$`), Diffusion},
	}
})

// OfArchitecture is empty for an architecture that may chat.
func OfArchitecture(name string) Other {
	for _, family := range families() {
		if family.pattern.MatchString(strings.ToLower(name)) {
			return family.is
		}
	}
	return ""
}

var words = map[string]Other{
	"embed": Embedding, "embedding": Embedding, "embeddings": Embedding, "embeddinggemma": Embedding,
	"rerank": Reranker, "reranker": Reranker, "reward": Reward, "asr": Listener, "tts": Speaker,
}

// OfName goes by the words of a model's names. Qwen's rerankers, for one, differ
// from its chat models in nothing else.
func OfName(names ...string) Other {
	for _, name := range names {
		for _, word := range strings.FieldsFunc(strings.ToLower(path.Base(name)), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if other := words[word]; other != "" {
				return other
			}
		}
	}
	return ""
}

// Narrowed lets a model's names tell which encoder or classifier it is, or that it is no chat model.
func (o Other) Narrowed(names ...string) Other {
	if o == "" || o == Classifier || o == Encoder || o == Embedding {
		return cmp.Or(OfName(names...), o)
	}
	return o
}

// OfFiles goes by the names of the files in a model's folder. Sentence Transformers
// saves these beside a config.json that may be a chat model's.
func OfFiles(has func(name string) bool) Other {
	if has("modules.json") || has("config_sentence_transformers.json") || has("sentence_bert_config.json") {
		return Embedding
	}
	return ""
}
