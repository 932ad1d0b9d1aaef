package gguf

// encodingNames follows ggml_type in ggml.h.
var encodingNames = map[uint64]string{
	0: "F32", 1: "F16", 2: "Q4_0", 3: "Q4_1", 6: "Q5_0", 7: "Q5_1", 8: "Q8_0", 10: "Q2_K", 11: "Q3_K",
	12: "Q4_K", 13: "Q5_K", 14: "Q6_K", 16: "IQ2_XXS", 17: "IQ2_XS", 18: "IQ3_XXS", 19: "IQ1_S",
	20: "IQ4_NL", 21: "IQ3_S", 22: "IQ2_S", 23: "IQ4_XS", 24: "I8", 25: "I16", 26: "I32", 27: "I64", 28: "F64",
	29: "IQ1_M", 30: "BF16", 34: "TQ1_0", 35: "TQ2_0", 39: "MXFP4", 40: "NVFP4", 41: "Q1_0",
	9: "Q8_1", 15: "Q8_K", 42: "Q2_0", 43: "F8_E4M3",
}

// droppedEncodings are those that llama.cpp once had.
var droppedEncodings = map[uint64]string{
	4: "Q4_2", 5: "Q4_3", 31: "Q4_0_4_4", 32: "Q4_0_4_8", 33: "Q4_0_8_8", 36: "IQ4_NL_4_4", 37: "IQ4_NL_4_8", 38: "IQ4_NL_8_8",
}

// quantNames follows llama_ftype in llama.h.
var quantNames = map[uint64]string{
	0: "F32", 1: "F16", 2: "Q4_0", 3: "Q4_1", 7: "Q8_0", 8: "Q5_0", 9: "Q5_1", 10: "Q2_K", 11: "Q3_K_S",
	12: "Q3_K_M", 13: "Q3_K_L", 14: "Q4_K_S", 15: "Q4_K_M", 16: "Q5_K_S", 17: "Q5_K_M", 18: "Q6_K",
	19: "IQ2_XXS", 20: "IQ2_XS", 21: "Q2_K_S", 22: "IQ3_XS", 23: "IQ3_XXS", 24: "IQ1_S", 25: "IQ4_NL",
	26: "IQ3_S", 27: "IQ3_M", 28: "IQ2_S", 29: "IQ2_M", 30: "IQ4_XS", 31: "IQ1_M", 32: "BF16",
	36: "TQ1_0", 37: "TQ2_0", 38: "MXFP4", 39: "NVFP4", 40: "Q1_0", 41: "Q2_0", 42: "F8_E4M3",
}

// Quant names the quantization that the header states, or is empty.
func (h *Header) Quant() string {
	if stated := h.Numbers["general.file_type"]; len(stated) == 1 {
		return quantNames[uint64(stated[0])]
	}
	return ""
}

// EncodingNumber is the number by which a file names a tensor's encoding.
func EncodingNumber(name string) (number int, known bool) { return numberIn(encodingNames, name) }

// QuantNumber is the value of general.file_type for a quantization.
func QuantNumber(name string) (number int, known bool) { return numberIn(quantNames, name) }

func numberIn(names map[uint64]string, wanted string) (int, bool) {
	for number, name := range names {
		if name == wanted {
			return int(number), true
		}
	}
	return 0, false
}
