package campaign

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
)

// sendNews mails a member their share of the session's events, if they have any.
func (s *session) sendNews(m *member) {
	var parts []string
	for _, e := range s.news {
		if text := e.textFor(m); text != "" {
			parts = append(parts, text)
		}
	}
	if len(parts) == 0 {
		return
	}
	letter := hosted.Letter{To: m.Address, Kind: hosted.KindNotice, Subject: s.subject("News from the table")}
	duties := s.duties(m)
	if slices.Contains(s.summoned, m) && len(duties) > 0 {
		// As a report, it has its time given back if it cannot be sent.
		letter.Kind, letter.Subject = hosted.KindReport, s.subject("Your roll is awaited")
	}
	if len(duties) > 0 {
		parts = append(parts, fold("", strings.Join(duties, "\n")))
	}
	if m.Role != watches && !s.Closed {
		parts = append(parts, fold("", fmt.Sprintf("To act, reply. Unless your mail is signed, start with\n\"SIGNON %s password\". HELP lists the commands.", s.Name)))
	}
	letter.Text = strings.Join(parts, "\n")
	s.call.Send(letter)
}

// duties says what the campaign is waiting for from one member.
func (k *campaign) duties(m *member) (duties []string) {
	for _, called := range k.Calls {
		if m.owns(called.Character) {
			duties = append(duties, fmt.Sprintf("Awaited by %s: %s.\n  %s", k.dateFor(m, called.Due), called.describe(), k.howToAnswer(called)))
		}
	}
	if m.Role != keeps {
		return duties
	}
	for _, d := range k.Drafts {
		duties = append(duties, fmt.Sprintf("Awaited: your \"APPROVE %s\" or \"DENY %[1]s\", for the new sheet.", d.Name))
	}
	for _, push := range k.Pushes {
		duties = append(duties, fmt.Sprintf("Awaited: your \"ALLOW %s: stakes\" or \"DENY %[1]s\", for the push.", push.Character))
	}
	return duties
}
