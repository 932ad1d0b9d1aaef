package hub

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"tokcast/internal/base/text"
	"tokcast/internal/model/modelfile"
)

const mostConfigMB = 16

func (c *Client) readConfig(ctx context.Context, found *Found, name string) error {
	address, err := c.fileAddress(found.Listing.Ref, name)
	if err != nil {
		return err
	}
	config, _, err := c.getAll(ctx, address, mostConfigMB)
	if err != nil {
		return err
	}
	beside := func(file string) bool { return slices.Contains(found.Listing.configs, path.Join(path.Dir(name), file)) }
	found.Model, err = modelfile.FromConfig(found.Listing.Ref.Repo, bytes.NewReader(config), beside)
	if err != nil {
		return fmt.Errorf("%s: %s", configName, text.Printable(err.Error()))
	}
	return nil
}

// readGGUF reads the header of every shard, since each lists only its own tensors.
func (c *Client) readGGUF(ctx context.Context, found *Found, chosen *File) error {
	l := found.Listing
	entries := chosen.parts
	if projector := l.projectorFor(chosen); projector != nil {
		entries = slices.Concat(entries, projector.parts)
	}
	files, parts := make([]remoteFile, len(entries)), make([]modelfile.Part, len(entries))
	for i, e := range entries {
		address, err := c.fileAddress(l.Ref, e.Path)
		if err != nil {
			return err
		}
		files[i] = remoteFile{ctx: ctx, client: c, url: address, size: e.Size}
		parts[i] = modelfile.Part{Name: e.Path, Size: e.Size, Reader: &files[i]}
	}
	model, err := modelfile.FromGGUF(l.Ref.Repo, parts...)
	found.Model = model
	if err == nil {
		return nil
	}
	if i := slices.IndexFunc(files, func(f remoteFile) bool { return f.err != nil }); i >= 0 {
		return files[i].err
	}
	return Unusable(text.Printable(err.Error()))
}

// projectorFor prefers one in 16 bits, as publishers advise. In a repository of
// several models, only its name can tell whose a projector is.
func (l *Listing) projectorFor(chosen *File) (projector *File) {
	alone := !slices.ContainsFunc(l.Files, func(f File) bool { return f.stem != chosen.stem })
	for i, p := range l.Projectors {
		owner := strings.NewReplacer("mmproj", "", "model", "").Replace(p.stem)
		if p.Missing == 0 && (alone || strings.Contains(chosen.stem, owner)) && (projector == nil || strings.HasSuffix(p.Quant, "F16")) {
			projector = &l.Projectors[i]
		}
	}
	return projector
}
