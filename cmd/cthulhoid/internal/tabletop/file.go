package tabletop

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"cthulhoid/cmd/cthulhoid/internal/files"
	"cthulhoid/rpg"
)

// lock keeps two terminals from overwriting each other's rolls. It locks the
// folder, since saving replaces the file, and does without where folders cannot be locked.
func lock(path string) (unlock func()) {
	folder := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	_, _ = folder.TryLockContext(ctx, 5*time.Millisecond)
	return func() { _ = folder.Close() }
}

// load reads a table file. One that does not exist yet is empty.
func load(path string) (*rpg.Table, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return rpg.NewTable("")
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file; --table takes one such as table.toml", path)
	}
	data, err := files.Read(path, rpg.MaxTableSize)
	if err != nil {
		return nil, err
	}
	table, err := rpg.ParseTable(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return table, nil
}

// save replaces a file whole or not at all, keeping its permissions and any link to it.
func save(path string, data []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if mode&0o200 == 0 {
		return fmt.Errorf("cannot save %s, so nothing has changed: it is read-only", path)
	}
	err := files.Replace(path, data, mode)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // without the draft's name
	}
	if err != nil {
		return fmt.Errorf("cannot save %s, so nothing has changed: %w", path, err)
	}
	return nil
}
