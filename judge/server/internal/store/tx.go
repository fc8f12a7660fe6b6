package store

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// A Tx is one transaction. The first read or write that fails is remembered,
// and fails the Try, View or Update around it, so callers need not check each.
type Tx struct {
	raw  *bolt.Tx
	err  error
	undo []overwritten
	// sums holds what the writes add to each bucket's sum.
	sums map[string]uint32
}

type overwritten struct {
	bucket     string
	key, value []byte
}

// A Panic is a panic that has been caught.
type Panic struct {
	Cause any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprint("panic: ", p.Cause) }

// Catch runs do, and turns a panic into a *Panic.
func Catch(do func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = &Panic{cause, debug.Stack()}
		}
	}()
	return do()
}

// Try runs change, and undoes its writes if it fails or panics. So many changes
// can share one commit, and each still happens wholly or not at all.
func (tx *Tx) Try(change func(*Tx) error) error {
	mark, earlier := len(tx.undo), tx.err
	err := Catch(func() error { return change(tx) })
	if tx.err != nil {
		err = tx.err
	}
	tx.err = earlier
	if err != nil {
		tx.rewind(mark)
	}
	return err
}

func (tx *Tx) rewind(mark int) {
	for _, old := range slices.Backward(tx.undo[mark:]) {
		tx.write(old.bucket, old.key, old.value)
	}
	tx.undo = tx.undo[:mark]
}

func (tx *Tx) fail(bucket, key string, err error) {
	if err != nil && tx.err == nil {
		tx.err = fmt.Errorf("record %q in %s: %w", key, bucket, err)
	}
}

func (tx *Tx) write(bucket string, key, stored []byte) {
	b := tx.raw.Bucket([]byte(bucket))
	tx.sums[bucket] += sumOf(key, stored) - sumOf(key, b.Get(key))
	if stored == nil {
		tx.fail(bucket, string(key), b.Delete(key))
	} else {
		tx.fail(bucket, string(key), b.Put(key, stored))
	}
}

func (tx *Tx) commit() error {
	if buckets := storedSums(tx.raw); buckets != nil {
		for name, change := range tx.sums {
			buckets[name] += change
		}
		if err := putSums(tx.raw, buckets); err != nil {
			return err
		}
	}
	return tx.raw.Commit()
}

// get gives a value that dies with the transaction, or nil.
func (tx *Tx) get(bucket, key string) []byte {
	b := tx.raw.Bucket([]byte(bucket))
	if b == nil {
		return nil // an earlier release's database, opened only for reading
	}
	stored := b.Get([]byte(key))
	if stored == nil {
		return nil
	}
	value, err := decodeValue(stored)
	tx.fail(bucket, key, err)
	return value
}

// set stores an encoded value, or deletes the key if it is nil.
func (tx *Tx) set(bucket, key string, stored []byte) {
	b, k := tx.raw.Bucket([]byte(bucket)), []byte(key)
	if old := b.Get(k); !bytes.Equal(old, stored) {
		tx.undo = append(tx.undo, overwritten{bucket, k, old})
		tx.write(bucket, k, stored)
	}
}
