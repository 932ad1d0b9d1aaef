package compare

import (
	_ "embed" // the published figures
	"encoding/json"
	"strings"
	"sync"

	"tokcast/catalog"
	"tokcast/estimator"
)

//go:embed hosted.json
var hostedText []byte

// Hosted is a model for which providers' speeds were published.
type Hosted struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Services []Service `json:"services"`
}

// Is reports whether the figures are for this model, or for one of which it is a copy.
func (h Hosted) Is(model *catalog.Model) bool {
	return strings.EqualFold(h.ID, model.ID) || (model.Source != nil && strings.EqualFold(h.ID, model.Source.SameAs))
}

// Service is one provider's published figures. They are not forecasts.
type Service struct {
	Provider string                    `json:"provider"`
	Hardware string                    `json:"hardware"`
	Speed    estimator.TokensPerSecond `json:"tok_s"`
	// TTFT is nil where none was published.
	TTFT   *estimator.Seconds `json:"ttft_s"`
	Date   string             `json:"date"`
	Credit string             `json:"credit"`
}

// HostedModels lists the published figures, the latest first.
var HostedModels = sync.OnceValue(func() (all []Hosted) {
	if err := json.Unmarshal(hostedText, &all); err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	return all
})
