package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"iter"
	"slices"
	"time"
)

// A Bucket holds records of one type under string keys. A []byte
// is stored as it is, and anything else as JSON.
type Bucket[T any] struct{ name string }

// Get reads a record, and reports whether there is one. The record is a copy,
// and outlives the transaction.
func (b Bucket[T]) Get(tx *Tx, key string) (record T, found bool) {
	value := tx.get(b.name, key)
	if value == nil {
		return record, false
	}
	if raw, ok := any(&record).(*[]byte); ok {
		*raw = slices.Clone(value)
	} else {
		tx.fail(b.name, key, json.Unmarshal(value, &record))
	}
	return record, true
}

// Has reports whether there is a record under the key.
func (b Bucket[T]) Has(tx *Tx, key string) bool { return tx.get(b.name, key) != nil }

// Put writes a record, unless the same one is there already.
func (b Bucket[T]) Put(tx *Tx, key string, record T) {
	value, ok := any(record).([]byte)
	if !ok {
		var err error
		value, err = json.Marshal(record)
		tx.fail(b.name, key, err)
	}
	tx.set(b.name, key, encodeValue(value))
}

// Delete removes a record, and reports whether there was one.
func (b Bucket[T]) Delete(tx *Tx, key string) bool {
	writes := len(tx.undo)
	tx.set(b.name, key, nil)
	return len(tx.undo) > writes
}

// Keys yields, in order, the keys that have a prefix. The loop may change the bucket.
func (b Bucket[T]) Keys(tx *Tx, prefix string) iter.Seq[string] { return b.scan(tx, prefix, prefix) }

// From yields, in order, the keys that do not sort before first.
func (b Bucket[T]) From(tx *Tx, first string) iter.Seq[string] { return b.scan(tx, first, "") }

func (b Bucket[T]) scan(tx *Tx, first, prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		raw := tx.raw.Bucket([]byte(b.name))
		if raw == nil {
			return
		}
		cursor := raw.Cursor()
		for key, _ := cursor.Seek([]byte(first)); key != nil && bytes.HasPrefix(key, []byte(prefix)); {
			current, writes := string(key), len(tx.undo)
			if !yield(current) {
				return
			}
			if len(tx.undo) == writes {
				key, _ = cursor.Next()
			} else {
				key, _ = cursor.Seek([]byte(current + "\x00")) // a write unsettles a cursor
			}
		}
	}
}

// All yields the records whose keys have a prefix, as Keys does.
func (b Bucket[T]) All(tx *Tx, prefix string) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for key := range b.Keys(tx, prefix) {
			if record, _ := b.Get(tx, key); !yield(key, record) {
				return
			}
		}
	}
}

// NextKey gives a key that sorts after all that it has given for this bucket.
func (b Bucket[T]) NextKey(tx *Tx) string {
	n, err := tx.raw.Bucket([]byte(b.name)).NextSequence()
	tx.fail(b.name, "sequence", err)
	tx.sums[b.name]++
	return string(binary.BigEndian.AppendUint64(nil, n))
}

// sign is flipped in a key, so that times before 1970 sort first.
const sign = 1 << 63

// TimeKey gives the start of a key that sorts by time, to the millisecond above.
func TimeKey(t time.Time) string {
	return string(binary.BigEndian.AppendUint64(nil, uint64(t.Add(time.Millisecond-1).UnixMilli())^sign))
}

// CutTime splits a key that starts with a TimeKey.
func CutTime(key string) (t time.Time, rest string) {
	return time.UnixMilli(int64(binary.BigEndian.Uint64([]byte(key[:8])) ^ sign)).UTC(), key[8:]
}
