package parts

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"io"
	"mime"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/emersion/go-message/charset"
	"golang.org/x/text/encoding/charmap"

	"cthulhoid/orders/typed"
)

// Data undoes the transfer encoding, and takes an unknown one for none.
//
// The standard decoders stop at the first flaw, which would drop every order below it.
func (p *Part) Data() []byte {
	switch strings.Trim(Token(p.Header.Get("Content-Transfer-Encoding")), `"`) {
	case "base64":
		return fromBase64(p.Body)
	case "quoted-printable":
		return fromQuotedPrintable(p.Body)
	}
	return p.Body
}

// Text gives the part as UTF-8 with LF line endings, whatever its label claims.
func (p *Part) Text() string { return decodeText(p.Data(), p.Params["charset"]) }

// Words gives a header field's text as one line of UTF-8, with encoded words decoded.
func Words(field string) string {
	decoder := mime.WordDecoder{CharsetReader: func(label string, input io.Reader) (io.Reader, error) {
		data, err := io.ReadAll(input)
		return strings.NewReader(decodeText(data, label)), err
	}}
	if decoded, err := decoder.DecodeHeader(field); err == nil {
		field = decoded
	}
	return OneLine(decodeText([]byte(field), ""))
}

// OneLine makes each run of spaces and control characters one space.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func decodeText(data []byte, label string) string {
	if label = strings.ToLower(label); strings.HasSuffix(label, "utf-7") {
		data = fromUTF7(data)
	} else if trustLabel(data, label) {
		if reader, err := charset.Reader(label, bytes.NewReader(data)); err == nil {
			if decoded, err := io.ReadAll(reader); err == nil {
				data = decoded
			}
		}
	}
	// Mail labelled ISO-8859-1 is nearly always Windows-1252, whose dashes fall among these controls.
	return strings.Map(func(r rune) rune {
		if r >= 0x80 && r <= 0x9f {
			return charmap.Windows1252.DecodeByte(byte(r))
		}
		return r
	}, typed.Decode(data))
}

// fromUTF7 follows RFC 2152, for which go-message has no decoder. It keeps a "+" that shifts nothing.
func fromUTF7(data []byte) []byte {
	var out, wide []byte
	for {
		before, after, found := bytes.Cut(data, []byte("+"))
		if out = append(out, before...); !found {
			return out
		}
		rest := bytes.TrimLeftFunc(after, func(r rune) bool { return !notBase64(r) })
		run := after[:len(after)-len(rest)]
		wide, _ = base64.RawStdEncoding.AppendDecode(wide[:0], run) // only a stray last letter can be wrong
		if len(wide) < 2 {
			out = append(append(out, '+'), run...)
		}
		var units []uint16
		for i := 0; i+1 < len(wide); i += 2 {
			units = append(units, binary.BigEndian.Uint16(wide[i:]))
		}
		out, data = append(out, string(utf16.Decode(units))...), bytes.TrimPrefix(rest, []byte("-"))
	}
}

// trustLabel is false where the bytes themselves say more than the label does.
func trustLabel(data []byte, label string) bool {
	switch {
	case label == "", strings.Contains(label, "ascii"), strings.HasPrefix(label, "utf-8"), label == "utf8",
		bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return false
	case label == "utf-16le", label == "utf-16be":
		return bytes.IndexByte(data, 0) >= 0
	case label == "utf-16":
		return false
	}
	// Text in another charset is hardly ever valid UTF-8, unless it is all seven-bit.
	return !utf8.Valid(data) || utf8.RuneCount(data) == len(data)
}

// fromBase64 goes on after padding, and keeps lines that are not base64, such as an added footer.
func fromBase64(body []byte) []byte {
	out := make([]byte, 0, len(body)/4*3)
	var run []byte
	flush := func() {
		out, _ = base64.RawStdEncoding.AppendDecode(out, run) // only a stray last letter can be wrong
		run = run[:0]
	}
	for line := range bytes.Lines(body) {
		padded := bytes.TrimSpace(line)
		letters := bytes.TrimRight(padded, "=")
		if bytes.ContainsFunc(letters, notBase64) {
			flush()
			out = append(append(out, '\n'), bytes.TrimRight(line, "\r\n")...)
			continue
		}
		if run = append(run, letters...); len(letters) < len(padded) || len(run)%4 == 0 {
			flush()
		}
	}
	flush()
	return out
}

func notBase64(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '/' || r > '9') && r != '+'
}

// fromQuotedPrintable keeps an "=" that starts no escape.
func fromQuotedPrintable(body []byte) []byte {
	out := make([]byte, 0, len(body))
	for {
		before, after, found := bytes.Cut(body, []byte("="))
		if out = append(out, before...); !found {
			return out
		}
		var octet [1]byte
		if rest := bytes.TrimLeft(after, " \t\r"); len(rest) == 0 || rest[0] == '\n' {
			body = bytes.TrimPrefix(rest, []byte("\n"))
		} else if n, _ := hex.Decode(octet[:], after[:min(len(after), 2)]); n == 1 {
			out, body = append(out, octet[0]), after[2:]
		} else {
			out, body = append(out, '='), after
		}
	}
}
