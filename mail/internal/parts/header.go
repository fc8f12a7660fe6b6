package parts

import (
	"bufio"
	"bytes"
	"errors"
	"regexp"
	"strings"

	"github.com/emersion/go-message/textproto"
	"github.com/jhillyerd/enmime/v2/mediatype"
)

const (
	maxHeader = 256 << 10
	maxFields = 2000
	// longestField bounds what enmime sees of a field, since its time grows with the square.
	longestField = 4000
)

var errLongHeader = errors.New("the message's header is too long; the limit is 256 KB and 2,000 lines")

// Split parts a message into its header and body. It passes over malformed
// header lines, any of which would make go-message refuse the whole message.
// Such lines at the header's end are the body, which lacks its empty line.
// A header that is too long is returned as far as it was read, with an error.
func Split(raw []byte) (textproto.Header, []byte, error) {
	var sound bytes.Buffer
	var tooLong error
	var stray []byte
	body, kept := bytes.TrimPrefix(raw, []byte("\ufeff")), false
	for count := 0; len(body) > 0; count++ {
		line, rest, _ := bytes.Cut(body, []byte("\n"))
		if count > maxFields || len(raw)-len(rest) > maxHeader {
			tooLong = errLongHeader
			break
		}
		line = bytes.TrimRight(line, "\r")
		if len(line) == 0 {
			body = rest
			break
		}
		if line[0] != ' ' && line[0] != '\t' {
			kept = startsField(line)
			if kept {
				stray = nil
			} else if stray == nil {
				stray = body
			}
		}
		if kept {
			sound.Write(line)
			sound.WriteString("\r\n")
		}
		body = rest
	}
	if stray != nil {
		body = stray
	}
	sound.WriteString("\r\n")
	header, err := textproto.ReadHeader(bufio.NewReaderSize(&sound, 512))
	return header, body, errors.Join(tooLong, err)
}

// inName holds the bytes of a field's name. A pattern would be too slow for megabytes of stray lines.
const inName = "-!#$%&'*+.^_`|~0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

func startsField(line []byte) bool {
	name, _, found := bytes.Cut(line, []byte(":"))
	name = bytes.TrimRight(name, " \t")
	return found && len(name) > 0 && len(bytes.TrimLeft(name, inName)) == 0
}

var firstToken = regexp.MustCompile(`^\s*(?:\([^)]*\)\s*)*([^\s;(]*)`)

// Token gives a field's first word in lower case, without comments or parameters.
func Token(field string) string {
	return strings.ToLower(firstToken.FindStringSubmatch(field)[1])
}

// Parameters reads the parameters of a field such as Content-Type. One that is
// malformed or repeated does not cost the others.
func Parameters(field string) map[string]string {
	_, params, _, _ := mediatype.Parse(field[:min(len(field), longestField)])
	return params
}
