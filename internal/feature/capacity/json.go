package capacity

import (
	"tokcast/catalog"
	"tokcast/internal/forecast/report"
)

// MemoryUse is one replica's memory, in bytes.
type MemoryUse struct {
	GPU  catalog.Bytes `json:"gpu"`
	Host catalog.Bytes `json:"host"`
	// Cache is the part of those that is kept for conversations, and PeakCache
	// the most of it that running requests filled.
	Cache     catalog.Bytes `json:"kv"`
	PeakCache catalog.Bytes `json:"kv_peak"`
}

// MemoryUse is what a replica takes.
func (p *Plan) MemoryUse() MemoryUse {
	m := &p.Shared.Memory
	return MemoryUse{m.GPU.Total(), m.Host.Total(), p.held(p.Slots, p.Shared.Context), p.held(p.Result.PeakSlots, p.Result.PeakTokens)}
}

// PlanJSON is a plan as programs read it. Null stands for what does not apply.
type PlanJSON struct {
	Model    string          `json:"model"`
	Quant    string          `json:"quant"`
	Hardware string          `json:"hardware"`
	Runtime  catalog.Runtime `json:"runtime"`
	Context  int             `json:"context"`
	Slots    int             `json:"slots"`
	Users    *int            `json:"users"`
	Rate     *float64        `json:"rate"`
	Replicas int             `json:"replicas"`
	Targets  TargetsJSON     `json:"targets"`

	Answer         string   `json:"answer"`
	Verdict        string   `json:"verdict"`
	MaxUsers       int      `json:"max_users"`
	MaxRate        *float64 `json:"max_rate"`
	ReplicasNeeded *int     `json:"replicas_needed"`
	Limit          Limit    `json:"limit"`
	// Substitute is null where the load is served, and where no model serves it.
	Substitute *SubstituteJSON `json:"substitute"`
	*Result
	Memory MemoryUse   `json:"memory"`
	Sweep  []PointJSON `json:"sweep"`

	Command      string   `json:"command"`
	CommandNotes []string `json:"command_notes"`
	Assumptions  []string `json:"assumptions"`
	Warnings     []string `json:"warnings"`
}

// SubstituteJSON is the best-rated model that serves the load.
type SubstituteJSON struct {
	Model   string  `json:"model"`
	Quant   string  `json:"quant"`
	Quality float64 `json:"quality"`
	Slots   int     `json:"slots"`
	Good    float64 `json:"within_targets"`
}

// TargetsJSON is the targets.
type TargetsJSON struct {
	TTFT     *Seconds `json:"ttft_s"`
	Speed    *Speed   `json:"tps"`
	EndToEnd *Seconds `json:"e2e_s"`
}

// PointJSON is a point of the sweep.
type PointJSON struct {
	Load      float64 `json:"load"`
	RPS       float64 `json:"rps"`
	Goodput   float64 `json:"goodput"`
	OutputTPS Speed   `json:"output_tps"`
	UserTPS   Speed   `json:"user_tps"`
	TTFT      Stat    `json:"ttft_s"`
	EndToEnd  Stat    `json:"e2e_s"`
	Unbounded bool    `json:"unbounded"`
}

// JSON prepares the plan for encoding. The substitute may be nil.
func (p *Plan) JSON(other *Substitute) PlanJSON {
	x, s, command := p.Shared, &p.Scenario, p.Command()
	j := PlanJSON{
		Model: x.Model.ID, Quant: x.Quant.Name, Hardware: report.Hardware(&x.Machine), Runtime: x.Options.Runtime, Context: x.Context,
		Slots: p.Slots, Users: orNull(s.Load.Users), Rate: orNull(s.Load.Rate), Replicas: s.Replicas,
		Targets: TargetsJSON{orNull(s.Targets.TTFT), orNull(s.Targets.Speed), orNull(s.Targets.EndToEnd)},
		Answer:  p.Answer(), Verdict: p.Verdict(), MaxUsers: p.Users, ReplicasNeeded: orNull(p.ReplicasNeeded), Limit: p.Limit,
		Result: p.Result, Memory: p.MemoryUse(), Command: command.Line, CommandNotes: append([]string{}, command.Notes...),
		Assumptions: append(p.Assumptions(), x.Assumptions...), Warnings: append([]string{}, p.Warnings()...),
	}
	if s.Load.Rate > 0 {
		j.MaxRate = &p.Rate
	}
	if other != nil {
		j.Substitute = &SubstituteJSON{other.Single.Model.ID, other.Single.Quant.Name, other.Single.Quality, other.Slots, other.Result.Good}
	}
	for _, at := range p.Sweep {
		j.Sweep = append(j.Sweep, PointJSON{at.Load, at.RPS, at.Goodput, at.OutputTPS, at.UserTPS, at.TTFT, at.EndToEnd, at.Unbounded})
	}
	return j
}

func orNull[T ~int | ~float64](value T) *T {
	if value == 0 {
		return nil
	}
	return &value
}
