package store

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The byte that leads a value says how the record in it is written.
const (
	plain  = 1
	packed = 2 // by zstd
)

// shortestPacked spares the records that each message rewrites. A phase's shrinks to a fifth.
const shortestPacked = 4096

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<17)) // only a wrong option fails
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil)
		return decoder
	})
)

// encodeValue frames a record with its form and a checksum; bbolt checks only its own headers.
func encodeValue(record []byte) (stored []byte) {
	if len(record) < shortestPacked {
		stored = append(append(make([]byte, 0, len(record)+5), plain), record...)
	} else {
		stored = packer().EncodeAll(record, []byte{packed})
	}
	return binary.BigEndian.AppendUint32(stored, crc32.Checksum(stored, castagnoli))
}

func checkValue(stored []byte) error {
	end := len(stored) - 4
	if end < 1 || crc32.Checksum(stored[:end], castagnoli) != binary.BigEndian.Uint32(stored[end:]) {
		return fmt.Errorf("%w: a checksum is wrong", ErrDamaged)
	}
	if stored[0] > packed {
		return fmt.Errorf("%w (record version %d)", ErrNewer, stored[0])
	}
	return nil
}

func decodeValue(stored []byte) ([]byte, error) {
	if err := checkValue(stored); err != nil {
		return nil, err
	}
	record := stored[1 : len(stored)-4]
	if stored[0] == packed {
		return unpacker().DecodeAll(record, nil)
	}
	return record, nil
}
