// Package typed reads text the way people type and save it: in any common
// encoding, with any line ending, and with slips of the finger.
package typed

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var lineEndings = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns a file's text as UTF-8 with LF line endings and no byte-order
// mark. It recognises UTF-16, and reads bytes that are not UTF-8 as Windows-1252.
func Decode(data []byte) string {
	if order, ok := utf16Order(data); ok {
		if decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return lineEndings.Replace(strings.TrimLeft(repair(data), "\ufeff"))
}

// utf16Order goes by the byte-order mark, or else by the zero halves of ASCII letters.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	wide := len(data) >= 4 && len(data)%2 == 0
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), wide && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), wide && data[1] != 0 && data[0] == 0 && data[2] == 0:
		return unicode.BigEndian, true
	}
	return unicode.BigEndian, false
}

// repair works byte by byte, since mail programs mix the two encodings in one text.
func repair(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}
