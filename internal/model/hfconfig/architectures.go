package hfconfig

// trait is something that an architecture does and its config.json does not say.
type trait uint32

const (
	queryKeyNorms     trait = 1 << iota // norms on queries and keys
	sandwichNorms                       // norms after attention and feed-forward too
	attentionBias                       // biases on queries, keys and values
	expertBias                          // biases on the experts
	fusedQKV                            // one matrix for queries, keys and values
	fusedGateUp                         // one matrix for the feed-forward's gate and input
	gatedQuery                          // the query matrix also makes an output gate
	gatedOutput                         // a separate output gate
	gatedHeads                          // an output gate with one value for each head
	ungated                             // feed-forward with two matrices, not three
	singleBlock                         // a layer is attention or feed-forward, never both
	denseBeside                         // the dense feed-forward runs beside the experts
	sharedExpert                        // one expert that every token uses
	tiedByDefault                       // the output table is the embedding table unless stated
	ignoredWindow                       // llama.cpp attends to everything, whatever the config says
	countsFromOne                       // its lists of layers start at 1
	expertsInMXFP4                      // the experts are published in MXFP4 only
	shortConvolutions                   // its recurrent layers are convolutions
	mtpApart                            // llama.cpp's conversion leaves the blocks for multi-token prediction out of the model's file
)

type architecture struct {
	traits trait
	// fullEvery is the period of full attention among sliding layers, where no list gives it.
	fullEvery int
	// mtpLayers is the number of blocks for multi-token prediction, where the config has none.
	mtpLayers int
}

const gemma = sandwichNorms | tiedByDefault

// architectures holds every model_type whose layout has been checked against a
// published parameter count. A "_text" ending is dropped before the look-up.
var architectures = map[string]architecture{
	"bailing_hybrid":    {traits: gatedHeads},
	"cohere2_moe":       {traits: tiedByDefault},
	"deepseek_v2":       {traits: mtpApart},
	"deepseek_v3":       {traits: mtpApart},
	"deepseek_v32":      {},
	"deepseek_v4":       {traits: mtpApart},
	"deepseek_v41":      {traits: mtpApart},
	"dots1":             {traits: queryKeyNorms},
	"ernie4_5_moe":      {traits: mtpApart},
	"exaone4":           {traits: queryKeyNorms, fullEvery: 4},
	"exaone4_5":         {traits: queryKeyNorms, fullEvery: 4},
	"exaone_moe":        {traits: queryKeyNorms, fullEvery: 4},
	"flint":             {traits: queryKeyNorms},
	"gemma2":            {traits: gemma, fullEvery: 2},
	"gemma3":            {traits: gemma | queryKeyNorms, fullEvery: 6},
	"gemma3n":           {traits: gemma | queryKeyNorms, fullEvery: 5},
	"gemma4":            {traits: gemma | queryKeyNorms | denseBeside, fullEvery: 6},
	"gemma4_unified":    {traits: gemma | queryKeyNorms | denseBeside, fullEvery: 6},
	"glm4":              {traits: sandwichNorms | attentionBias | fusedGateUp},
	"glm4_moe":          {traits: attentionBias},
	"glm4_moe_lite":     {},
	"glm5_next":         {},
	"glm_moe_dsa":       {},
	"gpt_oss":           {traits: attentionBias | expertBias | expertsInMXFP4, fullEvery: 2},
	"granite":           {},
	"granitemoehybrid":  {},
	"hunyuan_v1_moe":    {traits: queryKeyNorms},
	"hy_v3":             {traits: queryKeyNorms},
	"inkling2_loop":     {traits: queryKeyNorms},
	"kimi_k2":           {traits: mtpApart},
	"kimi_linear":       {traits: countsFromOne},
	"kolibri1":          {traits: queryKeyNorms},
	"laguna":            {traits: queryKeyNorms | gatedHeads},
	"lfm2":              {traits: queryKeyNorms | tiedByDefault | shortConvolutions},
	"lfm2_moe":          {traits: queryKeyNorms | tiedByDefault | shortConvolutions},
	"lfm3":              {traits: queryKeyNorms | sandwichNorms | tiedByDefault | shortConvolutions},
	"llama":             {},
	"llama4":            {traits: sharedExpert, fullEvery: 4},
	"mellum":            {traits: queryKeyNorms},
	"mimo_v2":           {mtpLayers: 3},
	"mimo_v2_flash":     {mtpLayers: 3},
	"minimax_m2":        {traits: queryKeyNorms},
	"minimax_m3":        {traits: queryKeyNorms | mtpApart},
	"ministral3":        {},
	"mistral":           {traits: ignoredWindow},
	"mistral4":          {},
	"mixtral":           {traits: ignoredWindow},
	"muse_glimmer":      {traits: sandwichNorms | gatedOutput, fullEvery: 4},
	"muse_spark":        {traits: sandwichNorms | gatedOutput},
	"nanbeige":          {},
	"nemotron_h":        {traits: singleBlock | ungated},
	"nemotron_h_puzzle": {traits: singleBlock | ungated},
	"olmo2":             {traits: queryKeyNorms},
	"olmo3":             {traits: queryKeyNorms, fullEvery: 4},
	"phi3":              {traits: fusedQKV | fusedGateUp | ignoredWindow},
	"qwen2":             {traits: attentionBias},
	"qwen3":             {traits: queryKeyNorms},
	"qwen3_5":           {traits: queryKeyNorms | gatedQuery},
	"qwen3_5_moe":       {traits: queryKeyNorms | gatedQuery},
	"qwen3_moe":         {traits: queryKeyNorms},
	"qwen3_next":        {traits: queryKeyNorms | gatedQuery},
	"qwen3_vl":          {traits: queryKeyNorms},
	"qwen3_vl_moe":      {traits: queryKeyNorms},
	"qwen4_exp":         {traits: queryKeyNorms | gatedQuery | mtpApart},
	"seed_oss":          {traits: attentionBias},
	"smollm3":           {traits: tiedByDefault},
	"spark2_5":          {},
	"step3p5":           {traits: queryKeyNorms | gatedHeads},
}

// sameLayout gives the entry of architectures for a model_type that only adds sight, hearing or a new name.
var sameLayout = map[string]string{
	"bailing_moe_v3_vl": "bailing_hybrid", "deepseek_ref": "deepseek_v4", "glm4v": "glm4", "glm4v_moe": "glm4_moe", "mimo": "qwen2",
	"minimax_m3_vl": "minimax_m3", "qwen2_vl": "qwen2", "qwen2_5_vl": "qwen2", "qwen2_5_omni": "qwen2", "qwen3_omni_moe": "qwen3_moe",
	"step3p7": "step3p5",
}

// wrapped is the text model that Transformers takes where a wrapper's text_config names none.
var wrapped = map[string]string{
	"llava": "llama", "llava_next": "llama", "llava_next_video": "llama", "video_llava": "llama", "vipllava": "llama",
	"idefics3": "llama", "smolvlm": "llama", "llava_onevision": "qwen2", "internvl": "qwen2", "qwen2_audio": "qwen2",
	"idefics2": "mistral", "mistral3": "mistral", "lfm2_vl": "lfm2",
}
