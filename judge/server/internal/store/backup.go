package store

import (
	"errors"
	"io"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Backup writes a consistent copy of the database file.
func (s *Store) Backup(w io.Writer) error {
	return s.db.View(func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	})
}

// FinishBackup checks all of a copy that Backup wrote, and marks it, so that
// the judge that next opens it knows that it has been restored.
func FinishBackup(path string, made time.Time) error {
	s, err := openFile(path, Options{}, everything)
	if err != nil {
		return err
	}
	err = s.Update(func(tx *Tx) error {
		judge, _ := Judges.Get(tx, JudgeKey)
		judge.Backup = made.UTC()
		Judges.Put(tx, JudgeKey, judge)
		return nil
	})
	var size int64
	sizeErr := s.View(func(tx *Tx) error {
		size = tx.raw.Size()
		return nil
	})
	if err := errors.Join(err, sizeErr, s.Close()); err != nil {
		return err
	}
	return os.Truncate(path, size) // bbolt leaves room to grow
}
