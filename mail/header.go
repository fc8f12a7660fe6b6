package mail

import (
	"errors"
	"fmt"
	"io"
	"mime"
	netmail "net/mail"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"

	"cthulhoid/mail/internal/parts"
)

const (
	longestAddress = 254
	longestSubject = 200
	mostAnswers    = 50
)

var (
	// Display names are not used, so their charset does not matter.
	addressParser = netmail.AddressParser{WordDecoder: &mime.WordDecoder{
		CharsetReader: func(_ string, input io.Reader) (io.Reader, error) { return input, nil },
	}}
	plainAddress = regexp.MustCompile(`^[^\s\p{C}<>()\[\]\\,;:@"]+@[^\s\p{C}<>()\[\]\\,;:@"]+$`)
	// looseName is a display name that should have been quoted, and the address after it.
	looseName = regexp.MustCompile(`^[^<>@]*<\s*([^<>\s]+)\s*>\s*$`)
	bracketed = regexp.MustCompile(`<([!-;=?-~]{1,250})>`)
	bareID    = regexp.MustCompile(`^[!-;=?-~]{1,250}$`)
)

func isAddress(text string) bool {
	return len(text) <= longestAddress && plainAddress.MatchString(text)
}

// addresses gives a field's addresses in lower case.
func addresses(field string) []string {
	var found []string
	if list, err := addressParser.ParseList(field); err == nil {
		for _, a := range list {
			found = append(found, lowerASCII(a.Address))
		}
	} else if match := looseName.FindStringSubmatch(field); match != nil {
		found = append(found, lowerASCII(match[1]))
	}
	return found
}

// lowerASCII leaves other letters alone: the Kelvin sign must not become another address's k.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, text)
}

func sender(header textproto.Header) (string, error) {
	fields := header.Values("From")
	if len(fields) == 0 {
		return "", errors.New("the message has no From address")
	}
	from := addresses(fields[0])
	switch {
	case len(fields) > 1 || len(from) > 1:
		return "", errors.New("the message has more than one From address")
	case len(from) == 0 || !isAddress(from[0]):
		return "", errors.New("the message's From is not a mail address")
	}
	return from[0], nil
}

func subject(header textproto.Header) string {
	return clip(parts.Words(header.Get("Subject")), longestSubject)
}

func clip(text string, most int) string { return fmt.Sprintf("%.*s", most, text) }

func messageIDs(field string) []string {
	var ids []string
	for _, match := range bracketed.FindAllStringSubmatch(field, -1) {
		ids = append(ids, match[1])
	}
	field = strings.TrimSpace(field)
	if len(ids) == 0 && bareID.MatchString(field) {
		return []string{field}
	}
	return ids
}

func answers(header textproto.Header) []string {
	references := messageIDs(header.Get("References"))
	slices.Reverse(references)
	var ids []string
	for _, id := range append(messageIDs(header.Get("In-Reply-To")), references...) {
		if len(ids) < mostAnswers && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}
