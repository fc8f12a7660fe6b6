package store

import (
	"encoding/json"
	"fmt"
	"hash/crc32"

	bolt "go.etcd.io/bbolt"
)

const sumsKey = "sums"

// sums hold one checksum for each bucket, which covers what a record's own
// cannot: its key, and that it is there at all. Each commit brings them up to date.
type sums struct {
	// Commit is bbolt's number for the commit that wrote them. After any other
	// program's commit, an earlier release's included, they say nothing.
	Commit  int               `json:"commit"`
	Buckets map[string]uint32 `json:"buckets"`
}

// sumOf is a record's share of its bucket's sum.
func sumOf(key, value []byte) uint32 {
	if len(value) < 4 {
		return 0
	}
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, value[len(value)-4:])
}

// storedSums gives nil if there are none that are up to date.
func storedSums(tx *bolt.Tx) map[string]uint32 {
	last := tx.ID()
	if tx.Writable() {
		last--
	}
	var s sums
	record, err := decodeValue(tx.Bucket([]byte(metaBucket)).Get([]byte(sumsKey)))
	if err != nil || json.Unmarshal(record, &s) != nil || s.Commit != last {
		return nil
	}
	return s.Buckets
}

func putSums(tx *bolt.Tx, buckets map[string]uint32) error {
	record, err := json.Marshal(sums{tx.ID(), buckets})
	if err != nil {
		return err
	}
	return tx.Bucket([]byte(metaBucket)).Put([]byte(sumsKey), encodeValue(record))
}

// sumRecords checks every record, and adds them up.
func sumRecords(tx *bolt.Tx) (map[string]uint32, error) {
	buckets := map[string]uint32{}
	return buckets, tx.ForEach(func(name []byte, b *bolt.Bucket) error {
		sum := uint32(b.Sequence())
		err := b.ForEach(func(key, value []byte) error {
			if string(name) == metaBucket && (string(key) == formatKey || string(key) == sumsKey) {
				return nil
			}
			if err := checkValue(value); err != nil {
				return fmt.Errorf("record %q in %s: %w", key, name, err)
			}
			sum += sumOf(key, value)
			return nil
		})
		buckets[string(name)] = sum
		return err
	})
}
