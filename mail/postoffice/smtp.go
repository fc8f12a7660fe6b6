package postoffice

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"cthulhoid/mail"
	"cthulhoid/mail/internal/parts"
)

// largest is over the reader's limit, so that the reader gets to word that refusal.
const largest = mail.MaxSize + 8<<20

// A submission is one SMTP connection.
type submission struct {
	office     *Office
	login      string
	from       string
	recipients []string
}

func (s *submission) AuthMechanisms() []string { return []string{sasl.Plain, sasl.Login} }

func (s *submission) Auth(mechanism string) (sasl.Server, error) {
	switch mechanism {
	case sasl.Plain:
		return sasl.NewPlainServer(func(_, name, _ string) error { return s.logIn(name) }), nil
	case sasl.Login:
		return &loginServer{logIn: s.logIn}, nil
	}
	return nil, smtp.ErrAuthUnknownMechanism
}

func (s *submission) logIn(name string) (err error) {
	if s.login, err = addressOf(name); err != nil {
		return smtp.ErrAuthFailed
	}
	return nil
}

// A loginServer speaks AUTH LOGIN, which go-sasl has dropped and Outlook still uses.
type loginServer struct {
	logIn func(name string) error
	name  []byte
}

func (l *loginServer) Next(response []byte) (challenge []byte, done bool, err error) {
	switch {
	case l.name != nil:
		return nil, true, l.logIn(string(l.name))
	case len(response) == 0:
		return []byte("Username:"), false, nil
	}
	l.name = response
	return []byte("Password:"), false, nil
}

func (s *submission) Mail(from string, _ *smtp.MailOptions) error {
	s.from = from
	return nil
}

func (s *submission) Rcpt(to string, _ *smtp.RcptOptions) error {
	address, err := addressOf(to)
	if err != nil {
		return &smtp.SMTPError{Code: 553, EnhancedCode: smtp.EnhancedCode{5, 1, 3}, Message: err.Error()}
	}
	if address == JudgeAlias {
		address = judge
	}
	if !slices.Contains(s.recipients, address) {
		s.recipients = append(s.recipients, address)
	}
	return nil
}

func (s *submission) Data(r io.Reader) error {
	sent, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	now := s.office.now()
	data := append(s.trace(sent, now), sent...)
	for _, address := range s.recipients {
		if err := s.office.box(address).commit(change{Do: doAppend, Folder: inbox, Time: now, Data: data}); err != nil {
			return &smtp.SMTPError{Code: 451, EnhancedCode: smtp.EnhancedCode{4, 3, 0}, Message: "The mail could not be stored"}
		}
	}
	return nil
}

// trace gives the fields that go on top of a message. Like any submission
// server it supplies a Message-ID, so that two like messages are not taken for one.
func (s *submission) trace(sent []byte, now time.Time) []byte {
	fields := bytes.NewBuffer(stamp(s.login))
	if s.from == "" {
		fields.WriteString("Return-Path: <>\r\n")
	}
	header, _, _ := parts.Split(sent) // a flawed header is the reader's to refuse
	if !header.Has("Message-Id") {
		fmt.Fprintf(fields, "Message-ID: <%s@localhost>\r\n", rand.Text())
	}
	if s.from == judge && !header.Has("Reply-To") {
		fmt.Fprintf(fields, "Reply-To: %s\r\n", JudgeAlias)
	}
	if !header.Has("Date") {
		fmt.Fprintf(fields, "Date: %s\r\n", now.Format(time.RFC1123Z))
	}
	return fields.Bytes()
}

func (s *submission) Reset() { s.recipients = nil }

func (s *submission) Logout() error { return nil }
