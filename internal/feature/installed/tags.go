package installed

import (
	"tokcast/internal/runtime"
)

// findTags searches a folder that keeps its models under tags.
func (f *finder) findTags() {
	seen := map[string]bool{}
	for _, manifests := range f.Tags.Manifests() {
		f.walkFrom(manifests, func(_ string, files []runtime.File) {
			for _, manifest := range files {
				if tag := f.Tags.Tag(manifest.Path); tag != "" && !seen[tag] {
					seen[tag] = true
					f.addTag(tag, manifest.Path)
				}
			}
		})
	}
	for _, path := range f.Tags.Unfinished() {
		f.problem("", path, errUnfinished)
	}
}

func (f *finder) addTag(tag, path string) {
	t, err := f.Tags.Read(path)
	if err != nil {
		f.inventory.leaveOut(f.source(tag, path), err)
		return
	}
	f.candidates = append(f.candidates, &candidate{Source: f.source(tag, t.Weights[0].Path), weights: t.Weights, projectors: t.Projectors, drafters: t.Drafters, adapted: t.Adapted})
}
