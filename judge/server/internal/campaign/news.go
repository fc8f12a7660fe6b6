package campaign

import (
	"fmt"

	"cthulhoid/judge/internal/present/doc"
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
	// reply and attached are the sender's share, with whatever they have asked to see.
	reply    doc.Document
	attached []hosted.File
	// prompts holds those who are written to even if they have no news.
	prompts map[*member]prompt
}

// A prompt is why a member must act. Of several, the last listed is the subject.
type prompt uint8

const (
	reminder prompt = iota + 1
	yourTurn
	yourRoll
)

var subjects = [...]string{"News from the table", reminder: "A reminder", yourTurn: "It is your turn", yourRoll: "Your roll is awaited"}

// prompt takes a nil member too.
func (n *news) prompt(m *member, why prompt) { n.prompts[m] = max(n.prompts[m], why) }

func (k *campaign) news(c *hosted.Call, sender *member) *news {
	return &news{camp: k, call: c, sender: sender, prompts: map[*member]prompt{}}
}

// tell records an event, and shows the sender their share of it.
func (n *news) tell(heading string, passages ...passage) {
	e := event{At: n.call.Now.UTC(), Rolls: n.camp.table.Rolls(), Heading: heading, Passages: passages}
	n.events = append(n.events, e)
	if n.sender == nil {
		return
	}
	if read := e.recalledBy(n.sender); len(read.Passages) > 0 {
		n.reply.Add(read)
	}
}

// answer hands over the sender's share so far.
func (n *news) answer() {
	if len(n.reply) > 0 {
		body := bodyOf(n.reply)
		body.Files = n.attached
		n.call.Reply.Show(body)
	}
	n.reply, n.attached = nil, nil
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
	n.camp.meetNamed(n.events, n.sender)
	n.followTurn(false)
	n.answer()
	for _, m := range n.camp.Roster {
		if m != n.sender {
			n.sendTo(m)
		}
	}
	return n.store()
}

// sendTo mails a member their share of the events, and what is awaited from them.
func (n *news) sendTo(m *member) {
	var d doc.Document
	var files []file
	for _, e := range n.events {
		if read, more := e.readBy(m); len(read.Passages) > 0 {
			d, files = append(d, read), append(files, more...)
		}
	}
	duties, why := n.camp.duties(m), n.prompts[m]
	if len(duties) == 0 {
		why = 0
	}
	if len(d) == 0 && why == 0 {
		return
	}
	var awaited doc.Panel
	for _, duty := range duties {
		awaited = append(awaited, doc.Item{Tone: doc.Urgent, Says: squeeze(duty)})
	}
	if len(awaited) > 0 {
		d.Add(awaited)
	}
	if m.Role != watches && !n.camp.Closed {
		d.Add(doc.Aside(fmt.Sprintf("To act, reply. Unless your mail is signed, start with \"SIGNON %s password\". HELP lists the commands.", n.camp.Name)))
	}
	letter := hosted.Letter{To: m.Address, Kind: hosted.KindNotice, Subject: n.camp.subject(subjects[why]), Body: bodyOf(d)}
	if why == yourRoll {
		letter.Kind = hosted.KindReport // so that it has its time given back if it cannot be sent
	}
	letter.Files = n.camp.enclose(m, files)
	n.call.Send(letter)
}

// duties says what the campaign is waiting for from one member.
func (k *campaign) duties(m *member) (duties []string) {
	for _, called := range k.Calls {
		if m.owns(called.Character) {
			duties = append(duties, fmt.Sprintf("Awaited by %s: %s.\n  %s", k.Roster.dateFor(m, called.Due), called.describe(), k.howToAnswer(called)))
		}
	}
	if up := k.table.Turn(); up != "" && k.Roster.runner(up) == m && !k.Closed {
		duties = append(duties, "It is "+up+"'s turn. Act, and then send \"NEXT\".")
	}
	if m.Role != keeps {
		return duties
	}
	for _, held := range k.Held {
		duties = append(duties, fmt.Sprintf("Awaited: your \"ALLOW %s\" or \"DENY %[1]s\", for the attack.", held.As))
	}
	for _, d := range k.Drafts {
		duties = append(duties, fmt.Sprintf("Awaited: your \"APPROVE %s\" or \"DENY %[1]s\", for the new sheet.", d.Name))
	}
	for _, push := range k.Pushes {
		duties = append(duties, fmt.Sprintf("Awaited: your \"ALLOW %s: stakes\" or \"DENY %[1]s\", for the push.", push.Character))
	}
	return duties
}
