package mix

import (
	"strings"

	"tokcast/catalog"
)

// role is what a tensor does, as far as the quantizer cares.
type role int

const (
	roleOther role = iota
	roleEmbedding
	roleOutput
	roleQuery
	roleKey
	roleValue
	roleOut
	roleUp
	roleDown
	roleExact // never quantized: norms, biases, routers and convolutions
	roleCount
)

var roleNames = map[string][]role{
	"embedding": {roleEmbedding}, "output": {roleOutput}, "query": {roleQuery}, "key": {roleKey},
	"value": {roleValue}, "out": {roleOut}, "up": {roleUp}, "down": {roleDown},
	"experts": {roleUp, roleDown},
	"shared":  {roleOther, roleEmbedding, roleOutput, roleQuery, roleKey, roleValue, roleOut, roleUp, roleDown},
}

func roleOf(t catalog.Tensor) role {
	has := func(part string) bool { return strings.Contains(t.Name, part) }
	switch {
	case t.Rows == 1 || has("gate_inp") || has("conv1d") || strings.HasSuffix(t.Name, ".conv") || has(".bias"):
		return roleExact
	case has("token_embd"):
		return roleEmbedding
	case t.Name == "output":
		return roleOutput
	case t.Name == "attn_q":
		return roleQuery
	case t.Name == "attn_k":
		return roleKey
	case t.Name == "attn_v" || t.Name == "attn_qkv" || t.Name == "attn_kv_b":
		return roleValue
	case t.Name == "attn_output":
		return roleOut
	case has("ffn_down"):
		return roleDown
	case has("ffn_up") || has("ffn_gate"):
		return roleUp
	}
	return roleOther
}
