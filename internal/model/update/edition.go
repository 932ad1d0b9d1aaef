package update

import (
	"maps"
	"slices"

	"tokcast/catalog"
)

// Edition is the built-in catalog with the findings over it. A model that they leave alone is the built-in one itself.
func (f *Findings) Edition() *catalog.Edition {
	if f.Base == "" {
		return catalog.BuiltIn()
	}
	f.rebase()
	repos := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(f.Repos)) {
		repos[f.Repos[id].Model] = append(repos[f.Repos[id].Model], id)
	}
	models := slices.Clone(catalog.BuiltIn().Models)
	for i, m := range models {
		if downloads := f.downloads(m, repos[m.ID]); !slices.EqualFunc(downloads, m.Downloads, sameFile) {
			models[i] = new(*m)
			models[i].SetDownloads(downloads)
		}
	}
	for i := range f.Models {
		m := new(f.Models[i].Model)
		m.Traits = catalog.Traits{Maker: catalog.MakerOf(m.ID), New: true, Tools: catalog.From(catalog.LookedUp, f.Models[i].Tools)}
		m.Quality = guess().rate(m)
		if m.SetDownloads(f.downloads(m, repos[m.ID])); len(m.Downloads) > 0 {
			models = append(models, m)
		}
	}
	return catalog.NewEdition(models, f.Updated)
}

// downloads keeps a model's order of preference, with each file as its repository now has it. New files follow.
func (f *Findings) downloads(m *catalog.Model, repos []string) []catalog.Download {
	if len(repos) == 0 {
		return m.Downloads
	}
	slices.SortStableFunc(repos, func(a, b string) int { return catalog.Preference(a, m.ID) - catalog.Preference(b, m.ID) })
	var all []catalog.Download
	add := func(d catalog.Download) {
		if !has(all, d) {
			all = append(all, d)
		}
	}
	for _, d := range m.Downloads {
		if !slices.Contains(repos, d.Repo) {
			all = append(all, d)
		} else if i := slices.IndexFunc(f.Repos[d.Repo].Files, func(now catalog.Download) bool { return now.Quant == d.Quant }); i >= 0 {
			add(f.Repos[d.Repo].Files[i])
		}
	}
	for _, repo := range repos {
		for _, d := range f.Repos[repo].Files {
			add(d)
		}
	}
	return all
}

// has reports whether a list has a file of that repository and quantization.
func has(list []catalog.Download, d catalog.Download) bool {
	return slices.ContainsFunc(list, func(other catalog.Download) bool { return other.Repo == d.Repo && other.Quant == d.Quant })
}

func sameFile(a, b catalog.Download) bool {
	return a.Quant == b.Quant && a.Repo == b.Repo && a.File == b.File && a.Size == b.Size
}
