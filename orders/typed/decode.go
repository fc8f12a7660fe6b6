// Package typed reads text the way people type and save it: in any common
// encoding, with any line ending, and with slips of the finger.
package typed

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEndings = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns a file's text as UTF-8 with LF line endings and no byte-order
// mark. It recognises UTF-16, and reads text that is not UTF-8 as Windows-1252.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked(data).NewDecoder()), data) // these decoders never fail
	return lineEndings.Replace(strings.TrimLeft(strings.ToValidUTF8(string(text), "\ufffd"), "\ufeff"))
}

// unmarked gives the encoding of text that has no byte-order mark.
func unmarked(data []byte) encoding.Encoding {
	switch zero := bytes.IndexByte(data, 0); {
	case zero == 0 && len(data)%2 == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case zero == 1 && len(data)%2 == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return encoding.Nop
	}
	return charmap.Windows1252
}
