package catalog

import (
	"slices"
	"strings"
	"sync"
)

// Publisher is an account on Hugging Face that we trust.
type Publisher struct {
	Account string
	// Maker is its name for people. It is empty for one that only quantizes others' models.
	Maker string
}

// Publishers lists the quantizers, in the order of preference, and then the makers.
func Publishers() []Publisher { return allPublishers() }

var allPublishers = sync.OnceValue(func() []Publisher {
	return readTable("publishers.csv", func(r row) Publisher { return Publisher{r.Text("account"), r.Text("maker")} })
})

// Owner is the account in a repository's id.
func Owner(repo string) string {
	owner, _, _ := strings.Cut(repo, "/")
	return owner
}

// MakerOf names the trusted maker that owns a repository, or is empty.
func MakerOf(repo string) string {
	if i := publisherOf(repo); i >= 0 {
		return Publishers()[i].Maker
	}
	return ""
}

func publisherOf(repo string) int {
	return slices.IndexFunc(Publishers(), func(p Publisher) bool { return strings.EqualFold(p.Account, Owner(repo)) })
}

// Untrusted is the Preference of anyone else's repository.
const Untrusted = 100

// Preference is lower for the repository of a model's files that is preferred: its maker's, and then each quantizer's.
func Preference(repo, modelID string) int {
	switch i := publisherOf(repo); {
	case Owner(repo) == Owner(modelID):
		return 0
	case i >= 0 && Publishers()[i].Maker == "":
		return i + 1
	}
	return Untrusted
}
