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

// A SendError is a failure partway through one mail. Any mail would probably
// meet it, but only sending another shows that.
type SendError struct {
	Err error
	// Blocked says that the server blames the account, as for a spent quota.
	Blocked bool
}

func (e *SendError) Error() string { return e.Err.Error() }
func (e *SendError) Unwrap() error { return e.Err }

// Providers answer a spent quota or a lapsed login with 5xx, which then means "tomorrow".
var (
	// blocked has RFC 3463's codes for a bad sender, Gmail's for its limit, and Microsoft's for its own.
	blocked = regexp.MustCompile(`(?i)(^|[^.\d])[45]\.(1\.[78]|1\.90|4\.5|7\.(23[236]|50[1-3]|70[058]|750))([^.\d]|\.?$)|` +
		`(daily|hourly|sending|submission)[ a-z]{0,12}(limit|quota)|limit for sending|sendasdenied|outboundspam`)
	// relayTrouble concerns the account when the judge's own server says it. In a bounce it is the recipient's server's.
	relayTrouble = regexp.MustCompile(`(?i)(rate|relay)[ a-z]{0,12}(limit|quota)|too many (messages|mails|emails)|` +
		`authenticat|relay(ing)? (access )?(denied|not)|sender address rejected`)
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
	case answer.Code == 530, blocked.MatchString(reason), relayTrouble.MatchString(reason), !atRecipient && subject == 2 && detail == 0:
		return &SendError{Err: errors.New(reason), Blocked: true}
	case answer.Code == 421:
		return errors.New(reason)
	case answer.Temporary(), overQuota.MatchString(reason):
		return &Refusal{Reason: reason}
	}
	tooLarge := answer.Code == 552 || subject == 3 && detail == 4
	return &Refusal{Reason: reason, Permanent: atRecipient || tooLarge || subject == 1 || subject == 6}
}

func describe(answer *smtp.SMTPError) string {
	text := fmt.Sprint(answer.Code)
	if code := answer.EnhancedCode; code[0] > 0 {
		text += fmt.Sprintf(" %d.%d.%d", code[0], code[1], code[2])
	}
	return text + " " + clip(parts.OneLine(answer.Message), 300)
}
