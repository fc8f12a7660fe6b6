package mail

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/emersion/go-message/textproto"

	"cthulhoid/mail/internal/parts"
	"cthulhoid/mail/internal/reply"
)

// MaxSize is the size in bytes of the largest message that is read.
const MaxSize = 25 << 20

// A Message is what a received mail says. Nothing in it is proof of who sent it.
type Message struct {
	// From is a bare address in lower case, or "" if there is not exactly one.
	From string
	// ID is the Message-ID, without its angle brackets.
	ID      string
	Subject string
	// Digest is the same for each delivery of one message, and differs between
	// messages. It is a fast hash of the text, so key it before storing it.
	Digest string
	// Answers holds the IDs of the mail that this replies to, nearest first.
	Answers []string

	// Lines are what the sender wrote, with no quote, forwarded mail or signature.
	// If they hold at most one command, attached text files that hold any follow.
	Lines []string
	// Footer is a farewell or legal notice below the last command, and all under
	// it. It belongs to any free text that Lines end in, and is no command.
	Footer []string
	Files  []File
	// Quoted and Forwarded say that such text was left out.
	Quoted, Forwarded bool
	// Quote is that text, without its marks. Echo says that some of it was known only by Reader.IsOwn.
	Quote []string
	Echo  bool

	// Automatic marks mail from a program, which must not be answered. It has no text, unless Unsubscribe is set.
	Automatic bool
	// Unsubscribe says that List-Unsubscribe is the only sign of a program. Some relays add it to people's mail.
	Unsubscribe bool
	// Bounce is set on automatic mail which says that a delivery failed for good.
	Bounce *Bounce
}

// A File is an attachment.
type File struct {
	Name string
	// Type is a media type, such as "text/plain".
	Type string
	Data []byte
	// Incidental is set by Read on a file that its sender did not mean as one: a picture in a quote
	// or a signature, a visiting card, a public key, an enclosed mail, or text that has been read into Lines.
	Incidental bool
}

var errTooLarge = errors.New("the message is too large; the limit is 25 MB")

// Read reads a raw message from any mail program, and makes the best of a broken one.
//
// isCommand reports whether a line is surely a whole command. It settles what
// the layout leaves in doubt, such as whether "Thanks" ends the message. It may be nil.
//
// The Message is never nil. An error is a refusal, worded for the sender, and
// comes with the header's fields but no text. Automatic mail gives no error.
func Read(raw []byte, isCommand func(line string) bool) (*Message, error) {
	return Reader{IsCommand: isCommand}.Read(raw)
}

// A Reader reads mail for a program that can say more of its own language. Any field may be nil.
type Reader struct {
	// IsCommand is as for Read.
	IsCommand func(line string) bool
	// Ends gives the test for the last line of the free text that a line opens, or nil.
	// Free text that is ended is kept as it was typed, with its quotes and signatures.
	Ends func(line string) func(last string) bool
	// IsOwn reports whether a line is a sentence from the program's own mail.
	// A run of those is a quote, however it is marked.
	IsOwn func(line string) bool
}

// Read is as the function Read.
func (r Reader) Read(raw []byte) (*Message, error) {
	header, body, headerErr := parts.Split(raw)
	from, fromErr := sender(header)
	m := &Message{From: from, Subject: subject(header), Answers: answers(header), Automatic: isAutomatic(header, from)}
	if ids := messageIDs(header.Get("Message-Id")); len(ids) > 0 {
		m.ID = ids[0]
	}
	m.Digest = digest(m, header, body)
	if !m.Automatic && header.Has("List-Unsubscribe") {
		m.Automatic, m.Unsubscribe = true, true
	}
	if m.Automatic {
		m.Bounce = readBounce(header, body, from)
	}
	var err error
	switch {
	case m.Automatic && !m.Unsubscribe:
	case len(raw) > MaxSize:
		err = errTooLarge
	case headerErr != nil || fromErr != nil:
		err = cmp.Or(headerErr, fromErr)
	default:
		err = readBody(m, header, body, reply.Language(r))
	}
	if m.Automatic {
		return m, nil
	}
	return m, err
}

func readBody(m *Message, header textproto.Header, body []byte, language reply.Language) error {
	root, err := parts.Parse(header, body)
	if err != nil {
		return err
	}
	return readContent(m, root, language.OrNone())
}

func digest(m *Message, header textproto.Header, body []byte) string {
	fields := fmt.Sprintf("%q %q ", m.From, m.ID)
	if m.ID == "" {
		fields += fmt.Sprintf("%q %q %q ", header.Get("Date"), m.Subject, m.Answers)
	}
	return denseHash(fields, body)
}

// denseHash leaves out the body's white space, which relays may change and DKIM lets anyone change.
func denseHash(fields string, body []byte) string {
	hash := sha256.New()
	hash.Write([]byte(fields))
	dense := make([]byte, 0, 4096)
	for chunk := range slices.Chunk(body, cap(dense)) {
		dense = dense[:0]
		for _, b := range chunk {
			if b > ' ' {
				dense = append(dense, b)
			}
		}
		hash.Write(dense)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
