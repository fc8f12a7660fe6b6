// Package store keeps the judge's records in one bbolt file, and is the only
// package that knows so. docs/storage.md describes the format.
package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	// FileName is the database's name in the data folder.
	FileName = "cthulhoid.db"
	// Format is the newest format that this release reads, and the one it writes.
	Format = 1
)

// The reasons for which a database does not open.
var (
	ErrLocked  = errors.New("another cthulhoid is using it")
	ErrMissing = errors.New("there is no database here")
	ErrNewer   = errors.New("it was written by a newer cthulhoid")
	ErrDamaged = errors.New("the database is damaged")
)

// Options say how to open a store.
type Options struct {
	// ReadOnly shares the file with other readers.
	ReadOnly bool
	// Create makes the folder and the database if they are missing.
	Create bool
	// Wait is how long to wait for another process to let go of the file.
	Wait time.Duration
}

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db     *bolt.DB
	secret []byte
}

// Open opens the database in a data folder. One that is damaged, or of a newer
// format, is refused before anything is written to it.
func Open(dir string, o Options) (*Store, error) {
	path := filepath.Join(dir, FileName)
	s, err := open(path, o)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return s, nil
}

func open(path string, o Options) (*Store, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if !o.Create {
			return nil, ErrMissing
		}
		if err := create(path); err != nil {
			return nil, err
		}
	}
	return openFile(path, o, checkedAtOpen)
}

// openFile checks the file, and all its records unless it is larger than readUpTo.
func openFile(path string, o Options, readUpTo int64) (*Store, error) {
	s, err := openChecked(path, o.Wait, readUpTo)
	if err != nil || o.ReadOnly {
		return s, err
	}
	if err := s.db.Close(); err != nil {
		return nil, err
	}
	s.db, err = openBolt(path, false, o.Wait)
	if err != nil {
		return nil, err
	}
	if err := guarded(s.upgrade); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// upgrade adds what an earlier release did not write: the later buckets, and the sums.
func (s *Store) upgrade() error {
	tx, err := s.db.Begin(true)
	if err != nil {
		return err
	}
	defer release(tx)
	buckets := storedSums(tx)
	isMissing := func(name string) bool { return tx.Bucket([]byte(name)) == nil }
	if buckets != nil && !slices.ContainsFunc(bucketNames, isMissing) {
		return nil
	}
	if buckets == nil {
		buckets, err = sumRecords(tx)
	}
	if err := errors.Join(err, createBuckets(tx), putSums(tx, buckets)); err != nil {
		return err
	}
	return tx.Commit()
}

func openBolt(path string, readOnly bool, wait time.Duration) (db *bolt.DB, err error) {
	var file *os.File
	err = guarded(func() (err error) {
		db, err = bolt.Open(path, 0o600, &bolt.Options{
			ReadOnly:     readOnly,
			Timeout:      max(wait, time.Millisecond), // zero would wait for ever
			FreelistType: bolt.FreelistMapType,
			OpenFile: func(name string, flag int, mode fs.FileMode) (_ *os.File, err error) {
				file, err = os.OpenFile(name, flag, mode)
				return file, err
			},
		})
		return err
	})
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrLocked
	case errors.Is(err, ErrDamaged) && file != nil:
		file.Close() // bbolt panicked, and left the file open
	}
	return db, err
}

// create builds the database under another name, so that a crash cannot leave
// half of one, and an empty file always means damage.
func create(path string) error {
	secret := make([]byte, 32)
	rand.Read(secret)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft := path + ".new-" + rand.Text()
	defer os.Remove(draft)
	db, err := openBolt(draft, false, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(db.Update(func(tx *bolt.Tx) error { return initialise(tx, secret) }), db.Close()); err != nil {
		return err
	}
	// A link, unlike a rename, cannot replace what a rival process has just made.
	if err := os.Link(draft, path); err != nil && !errors.Is(err, fs.ErrExist) {
		if err := os.Rename(draft, path); err != nil {
			return err
		}
	}
	return SyncFolder(filepath.Dir(path))
}

func createBuckets(tx *bolt.Tx) error {
	for _, name := range bucketNames {
		if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

func initialise(tx *bolt.Tx, secret []byte) error {
	if err := createBuckets(tx); err != nil {
		return err
	}
	meta := tx.Bucket([]byte(metaBucket))
	return errors.Join(meta.Put([]byte(formatKey), fmt.Append(nil, Format)), meta.Put([]byte(secretKey), encodeValue(secret)))
}

// Close waits for open transactions, and releases the file.
func (s *Store) Close() error { return s.db.Close() }

// Secret is the database's own random key, for names that nobody can guess.
func (s *Store) Secret() []byte { return s.secret }

// View runs read on one consistent state. Transactions must not be nested.
func (s *Store) View(read func(*Tx) error) error {
	return s.db.View(func(raw *bolt.Tx) error { return (&Tx{raw: raw, sums: map[string]uint32{}}).Try(read) })
}

// Update commits all that change does, and syncs it to disk, or else none of
// it. A change that writes nothing costs no sync.
func (s *Store) Update(change func(*Tx) error) error {
	raw, err := s.db.Begin(true)
	if err != nil {
		return err
	}
	defer release(raw)
	tx := &Tx{raw: raw, sums: map[string]uint32{}}
	if err := tx.Try(change); err != nil || len(tx.undo) == 0 {
		return err
	}
	if err := guarded(tx.commit); err != nil {
		return fmt.Errorf("write %s: %w", s.db.Path(), err)
	}
	return nil
}

// release ends a transaction. Its only error says that it has ended already.
func release(tx *bolt.Tx) { _ = tx.Rollback() }
