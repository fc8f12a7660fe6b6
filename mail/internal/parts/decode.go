package parts

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jhillyerd/enmime/v2"
	"golang.org/x/text/encoding/charmap"

	"cthulhoid/orders/typed"
)

// decoder believes a charset's label, and keeps what it has read when it meets a flaw.
var decoder = enmime.NewParser(enmime.DisableCharacterDetection(true),
	enmime.SetReadPartErrorPolicy(func(*enmime.Part, error) bool { return true }))

// decode undoes the encoding that a header describes. An unknown one changes nothing.
func decode(header string, body []byte) []byte {
	part, err := decoder.ReadParts(io.MultiReader(strings.NewReader(header+"\n\n"), bytes.NewReader(body)))
	if err != nil {
		return body
	}
	return part.Content
}

// Encoding is the transfer encoding, in lower case.
func (p *Part) Encoding() string {
	return strings.Trim(Token(p.Header.Get("Content-Transfer-Encoding")), `"`)
}

// Data undoes the transfer encoding.
func (p *Part) Data() []byte {
	body, encoding := p.Body, p.Encoding()
	if encoding == "base64" {
		body = base64Letters(body)
	}
	return decode("Content-Type: application/octet-stream\nContent-Transfer-Encoding: "+encoding, body)
}

// base64Letters leaves out a gateway's footer, which enmime would decode into the
// last order, and stray bytes, for each of which it would keep a stack trace.
func base64Letters(body []byte) []byte {
	body, _, _ = bytes.Cut(bytes.TrimSpace(body), []byte("\n\r\n"))
	body, _, _ = bytes.Cut(body, []byte("\n\n"))
	return bytes.Map(func(r rune) rune {
		if r == '+' || r == '/' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return -1
	}, body)
}

// Text gives the part as UTF-8 with LF line endings, whatever its label claims.
func (p *Part) Text() string { return decodeText(p.Data(), p.Params["charset"]) }

func decodeText(data []byte, label string) string {
	// Text in another charset is hardly ever valid UTF-8, unless it is all seven-bit.
	plainlyUTF8 := utf8.Valid(data) && utf8.RuneCount(data) < len(data)
	// typed.Decode tells UTF-16's byte order, which enmime takes on trust.
	wide := strings.HasPrefix(strings.ToLower(label), "utf-16") || bytes.IndexByte(data, 0) >= 0
	if label != "" && !plainlyUTF8 && !wide {
		data = decode(fmt.Sprintf("Content-Type: text/plain; charset=%q", label), data)
	}
	// Mail labelled ISO-8859-1 is nearly always Windows-1252, whose dashes fall among these controls.
	return strings.Map(func(r rune) rune {
		if r >= 0x80 && r <= 0x9f {
			return charmap.Windows1252.DecodeByte(byte(r))
		}
		return r
	}, typed.Decode(data))
}

// Words gives a header field's text as one line of UTF-8, with encoded words decoded.
func Words(field string) string {
	field = field[:min(len(field), longestField)]
	words := mime.WordDecoder{CharsetReader: func(label string, input io.Reader) (io.Reader, error) {
		data, err := io.ReadAll(input)
		return strings.NewReader(decodeText(data, label)), err
	}}
	if decoded, err := words.DecodeHeader(field); err == nil {
		field = decoded
	}
	return OneLine(decodeText([]byte(field), ""))
}

// OneLine makes each run of spaces and control characters one space.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
