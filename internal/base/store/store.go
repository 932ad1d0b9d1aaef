// Package store keeps what the user saves: one versioned JSON file for each
// topic, in a folder that both programs share. docs/store.md gives the format.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Store is a folder, which need not exist yet. The zero Store has none: it
// reads as empty, and refuses to write.
type Store struct{ Dir string }

// Default is TOKCAST_HOME, or else tokcast in the user's configuration folder.
func Default() Store {
	if dir := os.Getenv("TOKCAST_HOME"); dir != "" {
		return Store{dir}
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return Store{}
	}
	return Store{filepath.Join(config, "tokcast")}
}

// Error is a file that cannot be read or written. The file is as it was.
type Error struct {
	Path string
	Err  error
	// Writing is false where the file could not be read.
	Writing bool
}

func (e *Error) Error() string {
	if e.Writing {
		return fmt.Sprintf("nothing was saved to %s: %v", e.Path, e.Err)
	}
	remedy := "repair it or move it away"
	if errors.Is(e.Err, ErrNewer) {
		remedy = "update Tokcast"
	}
	return fmt.Sprintf("%s cannot be used, and is left untouched: %v; %s", e.Path, e.Err, remedy)
}

func (e *Error) Unwrap() error { return e.Err }

// Document is the file of one topic.
type Document[T any] struct {
	Store Store
	Format[T]
}

// Path is where the file is, or would be.
func (d Document[T]) Path() string { return filepath.Join(d.Store.Dir, d.Topic+".json") }

const (
	// A writer holds the lock for milliseconds. A reader can do without it.
	writerPatience, readerPatience = 10 * time.Second, 200 * time.Millisecond
	lockRetry                      = 2 * time.Millisecond
)

// Load reads the document, and creates nothing. It gives the zero value where
// there is no file, and together with an *Error where the file is damaged or newer.
func (d Document[T]) Load() (value T, err error) {
	if d.Store.Dir == "" {
		return value, nil
	}
	// Windows cannot replace a file that is being read, so readers hold writers off.
	lock := flock.New(d.Path()+".lock", flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	ctx, cancel := context.WithTimeout(context.Background(), readerPatience)
	defer cancel()
	_, _ = lock.TryRLockContext(ctx, lockRetry)
	return d.read()
}

func (d Document[T]) read() (value T, err error) {
	file, err := os.Open(d.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return value, nil
	}
	if err == nil {
		defer file.Close()
		value, err = d.Decode(file)
	}
	if err != nil {
		return value, &Error{Path: d.Path(), Err: err}
	}
	return value, nil
}

// Update reads the document, changes it and writes it, all under a lock, and
// returns what it wrote. An error from change is returned as it is, and any
// other is an *Error. After either the file is as it was.
func (d Document[T]) Update(change func(*T) error) (value T, err error) {
	lock, err := d.lock()
	if err != nil {
		return value, &Error{d.Path(), err, true}
	}
	defer lock.Close()
	value, err = d.read()
	if err != nil {
		return value, err
	}
	if err := change(&value); err != nil {
		return value, err
	}
	data, err := d.Encode(value)
	if err == nil {
		err = replace(d.Path(), data)
	}
	if err != nil {
		return value, &Error{d.Path(), err, true}
	}
	return value, nil
}

// Save replaces the document, unless the file is damaged or newer.
func (d Document[T]) Save(value T) error {
	_, err := d.Update(func(stored *T) error {
		*stored = value
		return nil
	})
	return err
}

// Remove deletes the file, whatever it holds, and reports whether there was one.
func (d Document[T]) Remove() (bool, error) {
	if _, err := os.Lstat(d.Path()); d.Store.Dir == "" || errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	lock, err := d.lock()
	if err == nil {
		defer lock.Close()
		err = os.Remove(d.Path())
	}
	if err != nil {
		return false, &Error{d.Path(), err, true}
	}
	return true, nil
}

func (d Document[T]) lock() (*flock.Flock, error) {
	if d.Store.Dir == "" {
		return nil, errors.New("there is no configuration folder; set TOKCAST_HOME")
	}
	if err := os.MkdirAll(d.Store.Dir, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), writerPatience)
	defer cancel()
	lock := flock.New(d.Path() + ".lock")
	_, err := lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("another program keeps it locked; close that one, and try again")
	}
	return lock, err
}

// replace writes beside the file and renames, so that the file is always whole.
// The lock makes one name for the draft safe, and the next write clears away
// what a killed one left.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, err := os.OpenFile(path+".tmp", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	err = cmp.Or(err, draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
