package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

// naming queues the writers to a folder, which would otherwise spin on its lock in the kernel.
var naming sync.Mutex

// WriteWhole makes a file that only its owner may read, whole or not at all.
// Its name outlasts a power cut once its folder has been synced.
func WriteWhole(path string, write func(*os.File) error) error {
	draft := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".part")
	naming.Lock()
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	naming.Unlock()
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		os.Remove(draft)
		return err
	}
	naming.Lock()
	defer naming.Unlock()
	if err := os.Rename(draft, path); err != nil {
		os.Remove(draft)
		return err
	}
	return nil
}

// SyncFolder makes a folder's new names outlast a power cut.
func SyncFolder(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // a folder cannot be synced there
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}
