package mail

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/emersion/go-smtp"

	"cthulhoid/mail/internal/parts"
)

// A Refusal says that the server will not take one mail, though it may take others.
type Refusal struct {
	// Reason is one line, mostly in the server's words.
	Reason string
	// Permanent says that trying again will not help.
	Permanent bool
}

func (r *Refusal) Error() string { return "the mail was refused: " + r.Reason }

// Providers answer a spent quota or a lapsed login with 5xx, which then means "tomorrow".
var (
	senderTrouble = regexp.MustCompile(`(?i)^\d+ [45]\.4\.5\b|(daily|hourly|sending|submission|rate|relay|message rate)[ a-z]{0,12}(limit|quota)|` +
		`too many (messages|mails|emails)|authenticat|relay(ing)? (access )?(denied|not)|sendasdenied|sender address rejected|outboundspam`)
	overQuota = regexp.MustCompile(`(?i)quota|limit exceeded|mailbox (is )?full|try (again )?later`)
)

// classify tells a refusal of this mail from trouble that any mail would meet.
// A mail is given up only when the answer is plainly about its address or size.
func classify(err error, atRecipient bool) error {
	answer, ok := errors.AsType[*smtp.SMTPError](err)
	if !ok {
		return err
	}
	reason := describe(answer)
	subject, detail := answer.EnhancedCode[1], answer.EnhancedCode[2]
	switch {
	case answer.Code == 421, answer.Code == 530, senderTrouble.MatchString(reason), !atRecipient && subject == 2 && detail == 0:
		return accountError{answer}
	case answer.Temporary(), overQuota.MatchString(reason):
		return &Refusal{Reason: reason}
	}
	tooLarge := answer.Code == 552 || subject == 3 && detail == 4
	return &Refusal{Reason: reason, Permanent: atRecipient || tooLarge || subject == 1 || subject == 6}
}

// An accountError is an answer that concerns the sender, and so all mail.
type accountError struct{ answer *smtp.SMTPError }

func (e accountError) Error() string { return describe(e.answer) }
func (e accountError) Unwrap() error { return e.answer }

func describe(answer *smtp.SMTPError) string {
	text := fmt.Sprint(answer.Code)
	if code := answer.EnhancedCode; code[0] > 0 {
		text += fmt.Sprintf(" %d.%d.%d", code[0], code[1], code[2])
	}
	return text + " " + clip(parts.OneLine(answer.Message), 300)
}
