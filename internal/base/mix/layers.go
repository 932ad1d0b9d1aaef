package mix

import "slices"

// place is all that tells one layer's sites from another's.
type place struct {
	kind          int
	layer, values condition
	// leading is how many of the layer's down tensors are inLeading.
	leading int
}

// layerKind is one of a model's kinds of layer, while it is being placed.
type layerKind struct {
	// unplaced are its sites, with the facts of the model alone.
	unplaced      []Site
	values, downs int
	// groups are its layers so far, as in Sites.Groups.
	groups [][]int
}

func (s shape) kinds(facts condition) []layerKind {
	kinds := make([]layerKind, len(s.Layers))
	for i, layer := range s.Layers {
		k := &kinds[i]
		k.unplaced = make([]Site, len(layer.Tensors))
		for t, tensor := range layer.Tensors {
			k.unplaced[t] = s.site(tensor, facts)
			switch k.unplaced[t].role {
			case roleValue:
				k.values++
			case roleDown:
				k.downs++
			}
		}
	}
	return kinds
}

// placeLayers counts value tensors and leading down tensors among themselves,
// as llama.cpp does, and all others by their layer.
func (s shape) placeLayers(sites *Sites, facts condition) {
	kinds, valueLayers := s.kinds(facts), 0
	for position := range s.Depth() {
		valueLayers += min(kinds[s.KindAt(position)].values, 1)
	}
	sites.Layered = make([]Site, 0, usualSites(kinds))
	var places []place // a few dozen at most for each kind
	valuesSeen, leadingLeft := 0, s.Depth()/8
	sites.GroupAt = make([]int, s.Depth())
	for position := range s.Depth() {
		p := place{kind: s.KindAt(position), layer: placeConditions(position, s.Depth())}
		k := &kinds[p.kind]
		p.leading = min(leadingLeft, k.downs)
		leadingLeft -= p.leading
		if k.values > 0 {
			p.values = placeConditions(valuesSeen, valueLayers)
			valuesSeen++
		}
		group := slices.Index(places, p)
		if group < 0 {
			group, places = len(places), append(places, p)
			sites.Groups = append(sites.Groups, k.groupAt(p, sites))
		}
		sites.GroupAt[position] = group
	}
}

// usualSites is about how many distinct sites the layers have, so that their list
// seldom grows: the values and downs differ from place to place.
func usualSites(kinds []layerKind) (n int) {
	for _, k := range kinds {
		n += len(k.unplaced) + 6*(k.values+k.downs)
	}
	return n
}

// groupAt places a layer. A site keeps only the facts that some rule asks of its
// role, so that most sites are shared by every layer of the kind.
func (k *layerKind) groupAt(p place, sites *Sites) []int {
	group, asked := make([]int, len(k.unplaced)), conditionsByRole()
	for i, site := range k.unplaced {
		facts := p.layer
		switch {
		case site.role == roleValue:
			facts = p.values
		case site.role == roleDown && p.leading > 0:
			facts |= inLeading
			p.leading--
		}
		site.facts |= facts & asked[site.role]
		if alike := slices.IndexFunc(k.groups, func(other []int) bool { return sites.Layered[other[i]].facts == site.facts }); alike >= 0 {
			group[i] = k.groups[alike][i]
		} else {
			group[i] = sites.add(site)
		}
	}
	k.groups = append(k.groups, group)
	return group
}
