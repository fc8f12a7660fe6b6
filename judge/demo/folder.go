package demo

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
)

// The names that the demo takes in its folder.
const (
	indexFile = "index.html"
	mailDir   = "mail"
	pageDir   = "page"
	// The manifest lists each file written, with its checksum, so that a later run
	// can tell them from the user's own.
	manifestFile = ".cthulhoid-demo"
)

// A folder is where the demo leaves its files. It is safe for concurrent use.
type folder struct {
	root     *os.Root
	mu       sync.Mutex
	manifest *os.File
}

// openFolder makes dir ready, clearing away an earlier demo's files. If any
// other file is in the way, it changes nothing.
func openFolder(dir string) (f *folder, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the demo's folder: %w", err)
	}
	f = &folder{}
	if f.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	if err := f.prepare(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the folder %s: %w", dir, err), f.root.Close())
	}
	return f, nil
}

func (f *folder) prepare() error {
	stale, err := f.earlierFiles()
	if err != nil {
		return err
	}
	for _, name := range stale {
		if err := f.root.Remove(name); err != nil {
			return err
		}
	}
	for _, dir := range []string{mailDir, pageDir} {
		if err := f.root.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	f.manifest, err = f.root.Create(manifestFile)
	return err
}

// earlierFiles lists the files under the demo's names, and fails unless each is just as a demo left it.
func (f *folder) earlierFiles() (names []string, err error) {
	manifest, err := f.root.ReadFile(manifestFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	written := map[string]bool{}
	for entry := range strings.Lines(string(manifest)) {
		written[entry] = true
	}
	check := func(name string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) || err == nil && (entry.IsDir() && name != indexFile || hidden(name)) {
			return nil
		}
		if data, err := f.root.ReadFile(name); err != nil || !written[manifestEntry(name, data)] {
			return fmt.Errorf("it holds %s, which no demo left as it is now; move that, or choose another folder with --out", name)
		}
		names = append(names, name)
		return nil
	}
	for _, top := range []string{indexFile, mailDir, pageDir} {
		if err := fs.WalkDir(f.root.FS(), top, check); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// hidden files, such as those that file managers leave, are in nobody's way.
func hidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

func manifestEntry(name string, data []byte) string {
	return fmt.Sprintf("%08x %d %s\n", crc32.ChecksumIEEE(data), len(data), name)
}

// write makes a new file. It fails with fs.ErrExist rather than replace one.
func (f *folder) write(name string, data []byte) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	file, err := f.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, f.root.Remove(name))
	}
	_, err = f.manifest.WriteString(manifestEntry(name, data))
	return err
}

func (f *folder) close() error { return errors.Join(f.manifest.Close(), f.root.Close()) }
