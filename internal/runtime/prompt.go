package runtime

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// vocabulary has words that most tokenizers keep whole.
var vocabulary = strings.Fields(`river stone window garden letter winter market engine forest island bridge doctor
	paper silver morning mountain village kitchen train storm music horse ocean candle teacher road secret
	summer castle bread mirror clock field shadow journey harbor friend key star rain`)

// newPrompt differs from every other from its first token, so that no cache
// helps, and asks for more than any answer has room for.
func newPrompt(words int) string {
	var text strings.Builder
	text.WriteString(strconv.Itoa(100_000 + rand.IntN(900_000)))
	for range words {
		text.WriteString(" " + vocabulary[rand.IntN(len(vocabulary))])
	}
	text.WriteString("\n\nWrite a very long story with these words.\n\nChapter 1\n\nOnce")
	return text.String()
}
