package demo

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/emersion/go-message/mail"
)

// What the judge's headers say, which is all that the demo knows of its mail.
const (
	kindReply  = "reply"
	kindReport = "report"
	resultOK   = "ok"
)

// A letter is a mail from the judge, taken apart.
type letter struct {
	file        string // where the demo's folder has it
	id, subject string
	kind        string
	result      string
	text, html  string
	pictures    map[string][]byte // by Content-ID
}

func readLetter(raw []byte) (*letter, error) {
	reader, err := mail.CreateReader(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	l := &letter{
		kind:     reader.Header.Get("X-Cthulhoid-Kind"),
		result:   reader.Header.Get("X-Cthulhoid-Result"),
		pictures: map[string][]byte{},
	}
	if l.id, err = reader.Header.MessageID(); err != nil {
		return nil, err
	}
	if l.subject, err = reader.Header.Subject(); err != nil {
		return nil, err
	}
	for {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			return l, nil
		} else if err != nil {
			return nil, err
		}
		if err := l.take(part); err != nil {
			return nil, err
		}
	}
}

func (l *letter) take(part *mail.Part) error {
	content, err := io.ReadAll(part.Body)
	_, attached := part.Header.(*mail.AttachmentHeader)
	switch mediaType := part.Header.Get("Content-Type"); {
	case strings.HasPrefix(mediaType, "image/"):
		l.pictures[strings.Trim(part.Header.Get("Content-ID"), "<>")] = content
	case attached:
		// The history stays in the .eml file.
	case strings.HasPrefix(mediaType, "text/html"):
		l.html = string(content)
	default:
		l.text = string(content)
	}
	return err
}
