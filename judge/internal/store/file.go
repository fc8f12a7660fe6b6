package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

// WriteWhole makes a file that only its owner may read, whole or not at all.
// Its name outlasts a power cut once its folder has been synced.
func WriteWhole(path string, write func(*os.File) error) error {
	draft := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".part")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		os.Remove(draft)
	}
	return err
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
