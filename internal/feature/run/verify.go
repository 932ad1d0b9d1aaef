package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/model/update"
)

// errOutdated marks a file that is no longer as the user agreed to it.
var errOutdated = errors.New("that file is no longer on Hugging Face as the catalog listed it")

// verified is the forecast with its file under the name that the Hub has for it now. Where the
// Hub cannot be asked, the runtime tries all the same: it may have the file, or a way of its own.
func (p *Proposal) verified(ctx context.Context) (*estimator.Estimate, error) {
	const patience, sameSize = 10 * time.Second, 0.05
	x, d := p.Estimate, p.Estimate.Download
	if !p.Fetches || p.env.Hub.Endpoint == "" || d.Repo == "" || d.Format() != catalog.GGUF {
		return x, nil
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	now, err := update.Check(limited, &p.env.Hub, p.env.Store, x.Model, *d)
	switch {
	case err != nil:
		return x, ctx.Err()
	case now == nil, float64(now.Size) > (1+sameSize)*float64(x.File), x.Runtime.Tagged && now.Parts() > 1:
		return nil, errOutdated
	}
	named := *x
	named.Download, now.Label = now, d.Label
	return &named, nil
}

// refreshed proposes again, from the catalog as the Hub has just corrected it.
func (p *Proposal) refreshed() *Proposal {
	again, was := *p, p.Estimate.Download
	again.Models = slices.Clone(p.Models)
	for i, m := range again.Models {
		if m.Source == nil {
			again.Models[i] = cmp.Or(catalog.ModelWithID(m.ID), m)
		}
	}
	if model := catalog.ModelWithID(p.Estimate.Model.ID); model != nil && p.Estimate.Model.Source == nil {
		again.Estimate = new(*p.Estimate)
		again.Estimate.Model = model
	}
	other := again.alternative(p.Estimator)
	if other == nil || (other.Estimate.Download.Repo == was.Repo && other.Estimate.Quant == p.Estimate.Quant && other.Estimate.File == p.Estimate.File) {
		return nil
	}
	return other
}
