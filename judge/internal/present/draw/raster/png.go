package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// An encoder is kept for its compressor's tables and its buffer.
type encoder struct {
	zlib *zlib.Writer
	data bytes.Buffer
}

const compression = 6

var encoders = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, compression) // fails only for a level that does not exist
	return &encoder{zlib: w}
}}

// PNG encodes the canvas. Compression is most of a picture's cost, and image/png
// cannot be given a quicker compressor, so the four chunks are written here.
func (c *Canvas) PNG() ([]byte, error) {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.data.Reset()
	e.zlib.Reset(&e.data)
	row := make([]byte, 1+c.width) // the first byte says that the row has no filter
	for y := range c.height {
		copy(row[1:], c.pix[y*c.width:])
		if _, err := e.zlib.Write(row); err != nil {
			return nil, err
		}
	}
	if err := e.zlib.Close(); err != nil {
		return nil, err
	}

	const depth, paletted = 8, 3
	header := binary.BigEndian.AppendUint32(nil, uint32(c.width))
	header = append(binary.BigEndian.AppendUint32(header, uint32(c.height)), depth, paletted, 0, 0, 0)
	out := append(make([]byte, 0, e.data.Len()+1024), "\x89PNG\r\n\x1a\n"...)
	out = appendChunk(out, "IHDR", header)
	out = appendChunk(out, "PLTE", c.palette.bytes())
	out = appendChunk(out, "IDAT", e.data.Bytes())
	return appendChunk(out, "IEND", nil), nil
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
