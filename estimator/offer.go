package estimator

import (
	"math"
	"slices"

	"tokcast/catalog"
)

// offerKey is all that decides which of a model's downloads an engine can have.
type offerKey struct {
	format          catalog.Format
	tagged, onApple bool
}

// offered lists the files that an engine can fetch, one for each quantization. Those
// on the machine take the place of a download.
func (j *job) offered(e *engine) []*file {
	key := offerKey{e.Format, e.Tagged, j.onApple}
	files := j.layout.remembered(key, func() []*file { return j.filesOf(e, j.model.Offers()) })
	if j.options.Installed == nil || j.model.Source != nil {
		return files
	}
	here := j.filesOf(e, (*j.options.Installed)[j.model.ID])
	if len(here) == 0 {
		return files
	}
	return append(here, slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return fileIn(here, f.quant) != nil })...)
}

func (j *job) filesOf(e *engine, downloads []catalog.Download) (files []*file) {
	if len(downloads) == 0 {
		return nil
	}
	quants := j.layout.quants
	if downloads[0].OnDisk() && j.model.Source == nil {
		quants = e.Format.Quants()
	}
	for _, quant := range quants {
		if d := j.downloadOf(e, downloads, quant.Name); d != nil {
			files = append(files, j.layout.downloadedFile(j.model, quant, d))
		}
	}
	return files
}

func (j *job) downloadOf(e *engine, downloads []catalog.Download, quant string) *catalog.Download {
	for i := range downloads {
		if d := &downloads[i]; d.Quant == quant && e.Fetches(d, j.onApple) {
			return d
		}
	}
	return nil
}

func fileIn(files []*file, quant *catalog.Quant) *file {
	if i := slices.IndexFunc(files, func(f *file) bool { return f.quant.Name == quant.Name }); i >= 0 {
		return files[i]
	}
	return nil
}

// unpublished lists the other quantizations that an engine could load: every one, or the staples.
func (j *job) unpublished(e *engine, offered []*file, every bool) (files []*file) {
	quants := j.layout.quants
	if !slices.ContainsFunc(quants, func(q *catalog.Quant) bool { return q.Format == e.Format }) {
		// Under a runtime that loads none of its files, the model is forecast as converted.
		quants = []*catalog.Quant{e.Format.Usual()}
	}
	for _, quant := range quants {
		wanted := every || quant.Staple() || j.model.PublishedSize(quant) > 0 || quant.Name == j.model.ExpertEncoding
		if wanted && quant.Format == e.Format && fileIn(offered, quant) == nil {
			files = append(files, j.layout.madeFile(j.model, quant))
		}
	}
	return files
}

// fileFor finds a quantization's file, whether or not it is published.
func (j *job) fileFor(quant *catalog.Quant) *file {
	e := j.engineOr(quant)
	f := fileIn(j.offered(e), quant)
	if f == nil {
		f = j.anyFile(e, quant)
	}
	if size := j.options.FileSize; size > 0 {
		typed := j.layout.newFile(quant, size, 0)
		typed.download = f.download
		return typed
	}
	return f
}

// anyFile also finds a download that the lists leave out, or that has another name in the engine's format.
func (j *job) anyFile(e *engine, quant *catalog.Quant) *file {
	name := quant.Name
	if quant.Format != e.Format {
		name = e.Format.Title() + "-" + name
	}
	if d := j.downloadOf(e, j.model.Offers(), name); d != nil {
		return j.layout.downloadedFile(j.model, quant, d)
	}
	return j.layout.madeFile(j.model, quant)
}

// madeFile is a quantization with no download.
func (l *layout) madeFile(model *catalog.Model, quant *catalog.Quant) *file {
	return l.remembered(quant.Name, func() []*file {
		f := l.newFile(quant, model.PublishedSize(quant), 0)
		f.bonus = fileBonus(f)
		return []*file{f}
	})[0]
}

func (l *layout) downloadedFile(model *catalog.Model, quant *catalog.Quant, d *catalog.Download) (f *file) {
	switch {
	case d.Size == 0:
		f = l.newFile(quant, model.PublishedSize(quant), 0)
	case l.source.Holds(quant) && d.Size == l.source.Size:
		f = l.newFile(quant, d.Size, 0)
	case d.HoldsProjector():
		f = l.bundledFile(model, quant, d)
	default:
		f = l.newFile(quant, d.Size, d.MTPLayers)
	}
	f.download = d
	f.bonus = fileBonus(f)
	return f
}

// bundledFile takes the text model out of a download that has its projector too. The sizes
// of such downloads are rounded and the projector's is often assumed, so a remainder near
// the computed size gives way to that.
func (l *layout) bundledFile(model *catalog.Model, quant *catalog.Quant, d *catalog.Download) *file {
	const near = 0.05
	text, f := d.Size, l.newFile(quant, 0, 0)
	if model.Vision {
		text = max(text-projectorSize(model), min(f.size, text))
	}
	if exact := !model.Vision && d.Tag == ""; exact || math.Abs(float64(text)/float64(f.size)-1) > near {
		f = l.newFile(quant, text, d.MTPLayers)
	}
	f.size, f.exact = d.Size, true
	return f
}

// Obtainable lists the quantizations of a model that the chosen runtime can fetch, or has.
func (e *Estimator) Obtainable(model *catalog.Model) (quants []*catalog.Quant) {
	for _, f := range e.newJob(model).offered(e.engines[0]) {
		quants = append(quants, f.quant)
	}
	return quants
}
