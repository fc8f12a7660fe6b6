package store

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
)

// checkedAtOpen is the size up to which every record is read at each opening.
// Past it that would slow the start, so records are checked as they are used.
const checkedAtOpen, everything = 32 << 20, math.MaxInt64

// openChecked opens the file for reading only, and makes sure that it is sound.
func openChecked(path string, wait time.Duration, readUpTo int64) (*Store, error) {
	db, err := openBolt(path, true, wait)
	if errors.Is(err, ErrLocked) || os.IsPermission(err) {
		return nil, err
	} else if err != nil {
		return nil, cmp.Or(checkPages(path, 0), err)
	}
	s := &Store{db: db}
	err = checkPages(path, readUpTo)
	if err == nil {
		err = guarded(func() error { return db.View(func(tx *bolt.Tx) error { return s.inspect(tx, readUpTo) }) })
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

func (s *Store) inspect(tx *bolt.Tx, readUpTo int64) error {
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
	for name := range strings.FieldsSeq(firstBuckets) {
		if tx.Bucket([]byte(name)) == nil {
			return fmt.Errorf("%w: it has no %q bucket", ErrDamaged, name)
		}
	}
	secret, err := decodeValue(meta.Get([]byte(secretKey)))
	if err != nil {
		return err
	}
	s.secret = slices.Clone(secret)
	if tx.Size() > readUpTo {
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
	if err := checkPages(s.db.Path(), everything); err != nil {
		return err
	}
	return guarded(func() error { return checkAll(tx) })
}

func checkAll(tx *bolt.Tx) error {
	found, err := sumRecords(tx)
	if err != nil {
		return err
	}
	stored := storedSums(tx)
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		if found[name] != stored[name] {
			return fmt.Errorf("%w: a record in %s is missing, or has a wrong key", ErrDamaged, name)
		}
	}
	if err := (&Tx{raw: tx}).Try(checkIndexes); err != nil {
		return err
	}
	var first error
	for fault := range tx.Check() {
		if first == nil {
			first = fmt.Errorf("%w: %w", ErrDamaged, fault)
		}
	}
	return first
}

// checkIndexes makes sure that the buckets agree on which tables there are.
func checkIndexes(tx *Tx) error {
	for name := range Tables.Keys(tx, "") {
		if !Heads.Has(tx, name) {
			return fmt.Errorf("%w: the game %q is in tables but not in heads", ErrDamaged, name)
		}
	}
	whole := func(key string) string { return key }
	for bucket, tableOf := range map[string]func(key string) string{
		Heads.name: whole, Listings.name: whole, Awaited.name: whole,
		Due.name:   func(key string) string { return key[min(8, len(key)):] },
		Seats.name: func(key string) string { return key[strings.LastIndexByte(key, 0)+1:] },
	} {
		for key := range (Bucket[[]byte]{bucket}).Keys(tx, "") {
			if !Tables.Has(tx, tableOf(key)) {
				return fmt.Errorf("%w: the game %q is in %s but not in tables", ErrDamaged, tableOf(key), bucket)
			}
		}
	}
	return nil
}

// guarded turns the panic or memory fault of a bad page into an error.
func guarded(do func() error) error {
	err := Catch(do)
	if caught, ok := errors.AsType[*Panic](err); ok {
		return fmt.Errorf("%w: %v", ErrDamaged, caught.Cause)
	}
	return err
}
