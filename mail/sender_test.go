package mail_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"cthulhoid/mail"
)

func sender(t *testing.T, account mail.Account) *mail.Sender {
	t.Helper()
	s := mail.NewSender(account)
	t.Cleanup(s.Close)
	return s
}

func mustSend(t *testing.T, s *mail.Sender, to string) {
	t.Helper()
	if err := s.Send(t.Context(), to, crlf(letter)); err != nil {
		t.Fatal(err)
	}
}

func TestEachAnswerIsPutDownToItsCause(t *testing.T) {
	const never, later, all = "never this mail", "this mail later", "all mail later"
	for _, c := range []struct{ step, answer, text, want string }{
		{"RCPT", "550 5.1.1", "No such user", never},
		{"RCPT", "450 4.2.0", "Greylisted", later},
		{"RCPT", "552 5.2.2", "Mailbox full", later},
		{"DATA", "552 5.3.4", "Message too big", never},
		{"DATA", "554 5.7.1", "Looks like spam", later},
		{"RCPT", "550 5.4.5", "Daily user sending quota exceeded", all},
		{"DATA", "550 5.4.5", "No more today", all},
		{"DATA", "554 5.2.0", "STOREDRV.Submission.Exception:SubmissionQuotaExceededException", all},
		{"RCPT", "554 5.7.1", "Relay access denied", all},
		{"RCPT", "553 5.1.7", "Bad syntax", all},
		{"RCPT", "550 5.1.8", "Access denied, bad outbound sender", all},
		{"DATA", "550 5.1.8", "Access denied", all},
		{"RCPT", "550 5.7.233", "Your tenant has sent to enough people", all},
		{"RCPT", "550 5.1.1", "Nobody at 10.5.1.8.example or 5.1.80", never},
		{"RCPT", "421 4.7.0", "Closing", all},
	} {
		answer := &smtp.SMTPError{Message: c.text}
		if _, err := fmt.Sscanf(c.answer, "%d %d.%d.%d", &answer.Code, &answer.EnhancedCode[0], &answer.EnhancedCode[1], &answer.EnhancedCode[2]); err != nil {
			t.Fatal(err)
		}
		p := &provider{security: mail.Clear, answer: func(step, to string) error {
			if step == c.step && to == "bad@example.org" {
				return answer
			}
			return nil
		}}
		s := sender(t, p.start(t))
		err := s.Send(t.Context(), "bad@example.org", crlf(letter))
		got := all
		if refusal, ok := errors.AsType[*mail.Refusal](err); ok {
			got = map[bool]string{true: never, false: later}[refusal.Permanent]
		}
		if wantError(t, err, c.answer+" "+c.text); got != c.want {
			t.Errorf("%v means %s, want %s", err, got, c.want)
		}
		mustSend(t, s, "good@example.org")
		if p.noted(&p.sent) != "good@example.org" || c.want != all && p.noted(&p.logins) != "PLAIN" {
			t.Errorf("after %v: sent to %s with the logins %s", err, p.noted(&p.sent), p.noted(&p.logins))
		}
	}
}

func TestAnAddressThatCannotBeSentToIsRefusedForGood(t *testing.T) {
	s := sender(t, new(provider).start(t))
	for _, to := range []string{"a@example.org>\r\nRCPT TO:<b@example.org", "zoë@example.org"} {
		if refusal, ok := errors.AsType[*mail.Refusal](s.Send(t.Context(), to, crlf(letter))); !ok || !refusal.Permanent {
			t.Errorf("%q gave %v", to, refusal)
		}
	}
}

func TestADroppedConnectionIsMadeAgain(t *testing.T) {
	p := new(provider)
	s := sender(t, p.start(t))
	mustSend(t, s, "a@example.org")
	p.hangUp()
	if mustSend(t, s, "b@example.org"); p.noted(&p.sent) != "a@example.org b@example.org" {
		t.Errorf("sent to %s", p.noted(&p.sent))
	}
}

func TestAServerThatStopsTakingTheBodyIsGivenUpOn(t *testing.T) {
	p := &provider{security: mail.Clear}
	p.answer = func(step, _ string) error {
		p.mute.Store(step == "DATA")
		return nil
	}
	account := p.start(t)
	account.Timeout = time.Second
	moreThanAnyBuffer := bytes.Repeat(crlf(letter), 200_000)
	wantError(t, sender(t, account).Send(t.Context(), "a@example.org", moreThanAnyBuffer), "silent for 1s")
}

func TestTheRateLimitHoldsMailBack(t *testing.T) {
	p := new(provider)
	account := p.start(t)
	account.PerMinute = 1
	s := sender(t, account)
	mustSend(t, s, "a@example.org")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := s.Send(ctx, "b@example.org", crlf(letter)); !errors.Is(err, context.DeadlineExceeded) || p.noted(&p.sent) != "a@example.org" {
		t.Errorf("got %v, and sent to %s", err, p.noted(&p.sent))
	}
}
