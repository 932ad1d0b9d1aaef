package home

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/dustin/go-humanize/english"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/forecast/listing"
)

// news names the new models that run here, or says quietly that the catalog is old.
type news struct {
	view        *fyne.Container
	words       *widgets.Paragraph
	see, search *widgets.Button
}

func newNews(st *state.State, showNew func()) *news {
	n := &news{words: widgets.NewParagraph("", look.Small.In(look.Muted)), see: onward("See what is new", showNew)}
	n.search = widgets.NewButton("Look for new models", nil, func() { controls.OpenUpdate(st, n.view) })
	n.view = widgets.Row(look.Gap, widgets.Item{Object: n.words, Width: 240, Grows: true}, widgets.Item{Object: n.see}, widgets.Item{Object: n.search})
	return n
}

func (n *news) update(st *state.State) {
	const named = 3
	var names, sentences []string
	result := st.Result()
	if result == nil {
		n.view.Hide()
		return
	}
	for _, row := range listing.Rows(result.Ranking, listing.Query{New: true}) {
		names = append(names, row.Model.Name)
	}
	if more := len(names) - named; more > 0 {
		names = append(names[:named], strconv.Itoa(more)+" more")
	}
	if len(names) > 0 {
		sentences = append(sentences, "New, and not yet rated: "+english.WordSeries(names, "and")+".")
	}
	old := catalog.Current().Old(st.Today())
	if old {
		sentences = append(sentences, "The list of models is over two months old.")
	}
	n.words.Set(strings.Join(sentences, " "))
	widgets.ShowIf(n.see, len(names) > 0)
	widgets.ShowIf(n.search, old)
	widgets.ShowIf(n.view, len(sentences) > 0)
}
