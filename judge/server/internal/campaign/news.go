package campaign

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
)

// news gathers the events of one change to a campaign, and mails them.
type news struct {
	camp *campaign
	call *hosted.Call
	// sender reads their share in the reply, and is nil when no member has written.
	sender *member
	events []event
	stored int
	// urgent holds those who have just been called on to roll.
	urgent []*member
}

func (k *campaign) news(c *hosted.Call, sender *member) *news {
	return &news{camp: k, call: c, sender: sender}
}

// tell records an event, and shows the sender their share of it.
func (n *news) tell(heading string, passages ...passage) {
	e := event{At: n.call.Now.UTC(), Rolls: n.camp.table.Rolls(), Heading: heading, Passages: passages}
	n.events = append(n.events, e)
	if n.sender == nil {
		return
	}
	if text := e.textFor(n.sender); text != "" {
		n.call.Reply.Show(hosted.Body{Text: text})
	}
}

func (n *news) notify(to audience, format string, args ...any) {
	n.tell("", passage{audience: to, Text: fmt.Sprintf(format, args...)})
}

func (n *news) announce(format string, args ...any) { n.notify(everyone, format, args...) }

// remark is a notice with a member's own words below it.
func (n *news) remark(to audience, notice, words string) {
	n.tell("", passage{audience: to, Text: notice}, passage{audience: to, Text: words, Story: true})
}

func (n *news) store() error {
	for ; n.stored < len(n.events); n.stored++ {
		n.camp.Events++
		if err := storeRecord(n.call, "event", n.camp.Events, n.events[n.stored]); err != nil {
			return err
		}
	}
	return nil
}

// send stores the events, and writes one letter to each other member who can read any.
func (n *news) send() error {
	for _, m := range n.camp.Roster {
		if m != n.sender {
			n.sendTo(m)
		}
	}
	return n.store()
}

// sendTo mails a member their share of the events, if they have any.
func (n *news) sendTo(m *member) {
	var parts []string
	for _, e := range n.events {
		if text := e.textFor(m); text != "" {
			parts = append(parts, text)
		}
	}
	if len(parts) == 0 {
		return
	}
	letter := hosted.Letter{To: m.Address, Kind: hosted.KindNotice, Subject: n.camp.subject("News from the table")}
	duties := n.camp.duties(m)
	if slices.Contains(n.urgent, m) && len(duties) > 0 {
		// As a report, it has its time given back if it cannot be sent.
		letter.Kind, letter.Subject = hosted.KindReport, n.camp.subject("Your roll is awaited")
	}
	if len(duties) > 0 {
		parts = append(parts, wording.Wrap(strings.Join(duties, "\n")))
	}
	if m.Role != watches && !n.camp.Closed {
		parts = append(parts, wording.Wrap(fmt.Sprintf("To act, reply. Unless your mail is signed, start with\n\"SIGNON %s password\". HELP lists the commands.", n.camp.Name)))
	}
	letter.Text = strings.Join(parts, "\n")
	n.call.Send(letter)
}

// duties says what the campaign is waiting for from one member.
func (k *campaign) duties(m *member) (duties []string) {
	for _, called := range k.Calls {
		if m.owns(called.Character) {
			duties = append(duties, fmt.Sprintf("Awaited by %s: %s.\n  %s", k.Roster.dateFor(m, called.Due), called.describe(), k.howToAnswer(called)))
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
