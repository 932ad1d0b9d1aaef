package catalog

import "slices"

// Traits are what is known of a catalog's model beside its shape and rating. Empty text is unknown.
type Traits struct {
	Maker string
	// Tools says whether it can call tools.
	Tools Figure[bool]
	// Successor is the id of the model that replaced it.
	Successor string
	// Later has the ids of all its later versions, the newest last.
	Later []string
	// Build is the oldest build of llama.cpp that runs it, where that is recent, and BuildMonth its month.
	Build, BuildMonth string
	// NeedsFork says that only a fork of llama.cpp runs it.
	NeedsFork bool
	// DraftLayers counts its blocks for multi-token prediction. DraftRepo publishes them:
	// in a side file with DraftApart, and otherwise inside the model's own files.
	DraftLayers int
	DraftRepo   string
	DraftApart  bool
	// New says that an update found it, so that its rating is a guess.
	New bool
}

func readTraits(models map[string]*Model) {
	eachRow("traits.csv", func(r row) {
		m := models[r.Text("model")]
		m.Architecture = r.Text("architecture")
		m.Traits = Traits{
			Maker: r.Text("maker"), Successor: r.Text("successor"),
			Build: r.Text("build"), BuildMonth: r.Text("build_month"), NeedsFork: r.Text("needs_fork") != "",
			DraftLayers: int(r.Number("mtp_layers")), DraftRepo: r.Text("mtp_repo"), DraftApart: r.Text("mtp_apart") != "",
		}
		if tools := r.Text("tools"); tools != "" {
			m.Traits.Tools = From(LookedUp, tools == "yes")
		}
	})
	for _, m := range models {
		for next := models[m.Traits.Successor]; next != nil && !slices.Contains(m.Traits.Later, next.ID); next = models[next.Traits.Successor] {
			m.Traits.Later = append(m.Traits.Later, next.ID)
		}
	}
}

// CallsTools reports whether the model is known to call tools.
func (m *Model) CallsTools() bool { return m.Traits.Tools.Value }
