package speed

// Draft is how tokens are guessed ahead of a model, which then checks them all in one step.
type Draft struct {
	Tokens int
	// Offered is the share of the steps that have a draft. First is the chance that its first
	// token is accepted, and Decay the factor on that chance for each later one.
	Offered, First, Decay float64
	// TokenTime is the drafter's time for one token.
	TokenTime float64
}

// Yield is how many tokens a step gives: the model's own, and those accepted before the first that is not.
func (d *Draft) Yield() float64 {
	accepted, reach, chance := 0.0, 1.0, d.First
	for range d.Tokens {
		reach, chance = reach*chance, chance*d.Decay
		accepted += reach
	}
	return 1 + d.Offered*accepted
}

// Speculate is the mean time of a token, where plain is that without a draft.
func (r *Run) Speculate(d *Draft, attention *AttentionWork, batch int, plain float64) float64 {
	checked := float64(d.Tokens + 1)
	// The tokens of one conversation read its cache once between them.
	shared := *attention
	shared.Elements, shared.Index = shared.Elements/checked, shared.Index/checked
	check := r.Decode(&shared, batch*(d.Tokens+1))
	drafted := check.Total() + float64(d.Tokens)*d.TokenTime + bookkeeping*plain
	return (d.Offered*drafted + (1-d.Offered)*plain) / d.Yield()
}

// bookkeeping is the share of a plain step that goes on sampling each position, and on rolling back.
const bookkeeping = 0.1

// HeadTime is a token's time in a head for multi-token prediction: one layer, and a share of the output table.
func (r *Run) HeadTime(attention *AttentionWork, output float64) float64 {
	var cost Cost
	layer := 1 / r.Graph.Layers
	r.decodeOn(&cost, r.lead(), portion{layer, layer, output}, attention, 1)
	return cost.Total() + r.lead().Coefficients[TokenTime]
}
