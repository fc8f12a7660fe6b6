package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
)

// checkedAtOpen is the size up to which every record is read at each opening.
// Past it that would slow the start, so records are checked as they are used.
const checkedAtOpen = 32 << 20

// openChecked opens the file for reading only, and makes sure that it is sound.
func openChecked(path string, wait time.Duration) (*Store, error) {
	db, err := openBolt(path, true, wait)
	if err != nil {
		if fault := checkHeaders(path); fault != nil && !os.IsPermission(err) {
			return nil, fault
		}
		return nil, err
	}
	s := &Store{db: db}
	err = checkHeaders(path)
	if err == nil {
		err = guarded(func() error { return db.View(s.inspect) })
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

// checkHeaders tests both of bbolt's meta pages. With one of them spoilt, bbolt
// would quietly use the other, and might lose the last commit.
func checkHeaders(path string) error {
	const start, pageSizeAt, pagesAt, sumAt, size = 16, 8, 40, 56, 64
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var page int64
	for range 2 {
		header := make([]byte, size)
		if _, err := file.ReadAt(header, page+start); err != nil {
			return fmt.Errorf("%w: the file is cut short", ErrDamaged)
		}
		sum := fnv.New64a()
		sum.Write(header[:sumAt])
		if sum.Sum64() != binary.NativeEndian.Uint64(header[sumAt:]) {
			return fmt.Errorf("%w: its header is wrong", ErrDamaged)
		}
		page = int64(binary.NativeEndian.Uint32(header[pageSizeAt:]))
		length, err := file.Seek(0, io.SeekEnd)
		if err != nil {
			return err
		}
		if length < page*int64(binary.NativeEndian.Uint64(header[pagesAt:])) {
			return fmt.Errorf("%w: the file is cut short", ErrDamaged)
		}
	}
	return nil
}

func (s *Store) inspect(tx *bolt.Tx) error {
	meta := tx.Bucket([]byte(metaBucket))
	if meta == nil {
		return fmt.Errorf("%w, or is not cthulhoid's: it has no format number", ErrDamaged)
	}
	format, err := strconv.Atoi(string(meta.Get([]byte(formatKey))))
	if err != nil || format < 1 {
		return fmt.Errorf("%w, or is not cthulhoid's: it has no format number", ErrDamaged)
	}
	if format > Format {
		return fmt.Errorf("%w (format %d; this release reads up to %d)", ErrNewer, format, Format)
	}
	for _, name := range bucketNames {
		if tx.Bucket([]byte(name)) == nil {
			return fmt.Errorf("%w: it has no %q bucket", ErrDamaged, name)
		}
	}
	secret, err := decodeValue(meta.Get([]byte(secretKey)))
	if err != nil {
		return err
	}
	s.secret = slices.Clone(secret)
	if tx.Size() > checkedAtOpen {
		return nil
	}
	return checkAll(tx)
}

// Check reads every page and every record, and names the first that is damaged.
func (s *Store) Check() error {
	// bbolt's check compares pages with the free list, which a writer would be changing.
	tx, err := s.db.Begin(!s.db.IsReadOnly())
	if err != nil {
		return err
	}
	defer release(tx)
	return guarded(func() error { return checkAll(tx) })
}

func checkAll(tx *bolt.Tx) error {
	for _, name := range bucketNames {
		err := tx.Bucket([]byte(name)).ForEach(func(key, value []byte) error {
			if name == metaBucket && string(key) == formatKey {
				return nil
			}
			if err := checkValue(value); err != nil {
				return fmt.Errorf("record %q in %s: %w", key, name, err)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	var first error
	for fault := range tx.Check() {
		if first == nil {
			first = fmt.Errorf("%w: %w", ErrDamaged, fault)
		}
	}
	return first
}

// guarded turns the panic or memory fault of a bad page into an error.
func guarded(do func() error) error {
	err := Catch(do)
	if caught, ok := errors.AsType[*Panic](err); ok {
		return fmt.Errorf("%w: %v", ErrDamaged, caught.Cause)
	}
	return err
}
