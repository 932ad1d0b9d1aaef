package models

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/measure"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/model/modelfile"
)

// newActions makes the buttons that add a model and that measure one.
func (s *Screen) newActions() {
	s.add = widgets.NewButton("", theme.ContentAddIcon(), func() {
		s.adder = newAdder(s.state, s.showAdded)
		s.adder.open(s.add)
	})
	s.add.Hint = "Add a model: forecast any GGUF file, config.json or Hugging Face repository."
	s.check = widgets.NewSwitch("", s.setMeasuring)
	s.check.Hint = "Measure a model on your own Ollama, llama-server or LM Studio, and calibrate the forecasts."
}

// nameActions leaves only the icons in a narrow window.
func (s *Screen) nameActions(narrow bool) {
	add, check := "Add a model", "Measure a model"
	if narrow {
		add, check = "", ""
	}
	s.add.Set(add, theme.ContentAddIcon())
	s.check.Set(check, theme.HistoryIcon())
}

// setMeasuring puts the measuring panel in the place of the list, or the list back.
func (s *Screen) setMeasuring(on bool) {
	s.check.On = on
	s.check.Refresh()
	if on && s.measure == nil {
		s.measure = measure.New(s.state, func() {
			s.setMeasuring(false)
			widgets.Focus(s.check)
		})
		s.view.Add(s.measure.View)
	}
	s.side.Choose(listSide)
	s.update()
	if on {
		s.detail.stop() // playing takes cores from the model
		s.measure.Enter()
		widgets.Focus(s.measure.Tabs)
	}
}

func (s *Screen) showAdded() {
	s.setMeasuring(false)
	s.list.reveal()
}

// Drop adds the models that were dropped on the window, or imports llama-bench's
// output while that is being asked for.
func (s *Screen) Drop(paths []string) {
	if len(paths) > 1 {
		paths = slices.DeleteFunc(paths, func(path string) bool { return modelfile.IsProjector(path) || modelfile.IsDrafter(path) }) // they go with their model
	}
	for _, path := range paths {
		if s.check.On && s.measure.WantsFiles() && !strings.EqualFold(filepath.Ext(path), ".gguf") {
			s.measure.Import(path)
			continue
		}
		s.state.AddModel(func() (*catalog.Model, error) { return modelfile.Open(path) }, nil, func(err error) {
			if err != nil {
				s.state.Report(err)
				return
			}
			s.showAdded()
		})
	}
}
