package runtime

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Offer is a model on a server.
type Offer struct {
	Server *Server
	Model  Model
}

// Offers lists the servers' models, those that are loaded first.
func Offers(servers []*Server) (offers []Offer) {
	for _, loaded := range []bool{true, false} {
		for _, s := range servers {
			for _, m := range s.Models {
				if m.Loaded == loaded {
					offers = append(offers, Offer{s, m})
				}
			}
		}
	}
	return offers
}

// ErrNoModels marks servers that have nothing to time.
var ErrNoModels = errors.New("the runtime has no model; download or load one first")

// Choose finds a model by its name on a server, or by a part that only one has.
// Without a name it takes the only one, or the only one loaded, but never one in the cloud.
func Choose(servers []*Server, name string) (Offer, error) {
	all, wanted := Offers(servers), plainName(name)
	if len(all) == 0 {
		return Offer{}, ErrNoModels
	}
	tests := []func(Model) bool{
		func(m Model) bool { return m.Name == name },
		func(m Model) bool { return plainName(m.Name) == wanted },
		func(m Model) bool { return !m.Cloud && wanted == "" && m.Loaded },
		func(m Model) bool { return !m.Cloud && strings.Contains(plainName(m.Name), wanted) },
	}
	for _, test := range tests {
		switch found := slices.DeleteFunc(slices.Clone(all), func(o Offer) bool { return !test(o.Model) }); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return Offer{}, fmt.Errorf("name one model of: %s", listOffers(found, len(servers) > 1))
		}
	}
	return Offer{}, fmt.Errorf("no model is served as %.60q; name one of: %s", name, listOffers(all, len(servers) > 1))
}

var separators = strings.NewReplacer(" ", "", "-", "", "_", "", ":", "")

func plainName(name string) string {
	return separators.Replace(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(name)), ":latest"))
}

func listOffers(offers []Offer, withAddress bool) string {
	const most = 30
	var names []string
	for _, o := range offers[:min(len(offers), most)] {
		name := fmt.Sprintf("%.100s", o.Model.Name)
		if withAddress {
			name += " (at " + o.Server.Address + ")"
		}
		names = append(names, name)
	}
	if len(offers) > most {
		names = append(names, fmt.Sprintf("and %d more", len(offers)-most))
	}
	return strings.Join(names, ", ")
}
