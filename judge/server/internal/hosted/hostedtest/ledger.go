// Package hostedtest has the least of tables, for testing what runs tables. A
// ledger writes down every line that it is given, so a test can see exactly
// what acted, how often, and with whose authority.
package hostedtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

// Period is the time from one of a ledger's deadlines to the next.
const Period = 24 * time.Hour

// Kind makes ledgers, with "CREATE name password ledger". Its commands:
//
//	NOTE words        write them down
//	START             set a deadline, at which every member gets a report
//	TELL address      send the text up to END as press
//	SEAT address      add a player; DROP address removes one
//	STRICT            require passwords
//	BREAK             call Break; BREAK LATER calls it at the next deadline
//	PEEK name         a public look-up
//	PING [n]          needs no table, and gets n lines back
type Kind struct {
	// Break is how the ledger fails, perhaps by never returning.
	Break func() error
}

// Name implements hosted.Kind.
func (Kind) Name() string { return "ledger" }

// Variants implements hosted.Kind.
func (Kind) Variants() []string { return []string{"ledger"} }

// Commands implements hosted.Kind.
func (Kind) Commands() []command.Spec {
	return []command.Spec{{Name: "NOTE", Args: "words"}, {Name: "START"}, {Name: "TELL", Args: "address", End: []string{"END"}}, {Name: "PING", Args: "[n]"}}
}

// Create implements hosted.Kind.
func (k Kind) Create(c *hosted.Call, name, _, master string) (hosted.Table, error) {
	c.Reply.Accept("CREATE " + name)
	return &ledger{kind: k, Roster: map[string]hosted.Roles{master: hosted.Master}}, nil
}

// Load implements hosted.Kind.
func (k Kind) Load(_ *hosted.Call, head []byte) (hosted.Table, error) {
	l := &ledger{kind: k}
	return l, json.Unmarshal(head, l)
}

// LooksAt implements hosted.Kind.
func (Kind) LooksAt(line string) string {
	if name, found := strings.CutPrefix(line, "PEEK "); found {
		return name
	}
	return ""
}

// Answer implements hosted.Kind.
func (Kind) Answer(c *hosted.Call, line hosted.Line) bool {
	padding, found := strings.CutPrefix(line.Text, "PING")
	if found {
		c.Reply.Accept("PING")
	}
	if size, err := strconv.Atoi(strings.TrimSpace(padding)); found && err == nil {
		c.Reply.Show(hosted.Body{Text: strings.Repeat("pong\n", size)})
	}
	return found
}

type ledger struct {
	kind           Kind
	Roster         map[string]hosted.Roles
	Entries        int
	Deadline       time.Time
	Strict, Doomed bool
}

func (l *ledger) write(c *hosted.Call, format string, args ...any) {
	l.Entries++
	c.Records.Put(fmt.Sprint(l.Entries), fmt.Appendf(nil, format+"\n", args...))
}

func (l *ledger) Encode() ([]byte, error)          { return json.Marshal(l) }
func (l *ledger) Seats() hosted.Seats              { return l }
func (l *ledger) Clock() hosted.Clock              { return l }
func (l *ledger) History() hosted.History          { return l }
func (l *ledger) Members() map[string]hosted.Roles { return l.Roster }
func (l *ledger) Names() []string                  { return nil }
func (l *ledger) NeedsPassword() bool              { return l.Strict }
func (l *ledger) HasInitial(a string, r rune) bool { return strings.EqualFold(a[:1], string(r)) }
func (l *ledger) Listing() string                  { return "a ledger" }
func (l *ledger) Status() string                   { return "due " + l.Deadline.Format(time.RFC3339) }
func (l *ledger) Period() string                   { return "until " + l.Deadline.String() }
func (l *ledger) Due() time.Time                   { return l.Deadline }

func (l *ledger) Enter(c *hosted.Call, e hosted.Entry) error {
	if slices.Contains(e.Words, "nobody") {
		return hosted.Refuse("there is no such seat")
	}
	if e.Verb == hosted.Observe {
		l.Roster[e.Address] |= hosted.Observer
	} else {
		l.Roster[e.Address] |= hosted.Player
	}
	c.Reply.Accept(string(e.Verb))
	return nil
}

func (l *ledger) Handle(c *hosted.Call, m hosted.Message) error {
	for i := 0; i < len(m.Lines); i++ {
		line := m.Lines[i]
		verb, rest, _ := strings.Cut(line.Text, " ")
		switch {
		case m.PressBack:
			i += l.tell(c, m.From, m.Thread.Note, m.Lines)
		case verb == "TELL":
			i += l.tell(c, m.From, rest, m.Lines[i+1:])
		case verb == "NOTE" && m.Roles.Has(hosted.Master):
			l.write(c, "GM %s: %s", m.From, rest)
		case verb == "NOTE":
			l.write(c, "%s: %s", m.From, rest)
		case verb == "START":
			l.Deadline = c.Now.Add(Period)
		case verb == "SEAT":
			l.Roster[rest] |= hosted.Player
		case verb == "DROP":
			delete(l.Roster, rest)
		case verb == "STRICT":
			l.Strict = true
		case line.Text == "BREAK LATER":
			l.Doomed = true
		case verb == "BREAK":
			if err := l.kind.Break(); err != nil {
				return err
			}
		case verb == "":
			continue
		default:
			c.Reply.Fail(line, fmt.Sprintf("%q is no command", line.Text))
			continue
		}
		c.Reply.Accept(verb)
	}
	return nil
}

// tell sends lines as press, up to END, and gives how many it took.
func (l *ledger) tell(c *hosted.Call, from, to string, lines []hosted.Line) int {
	var text []string
	for _, line := range lines {
		if line.Text == "END" {
			break
		}
		text = append(text, line.Text)
	}
	c.Send(hosted.Letter{To: to, Kind: hosted.KindPress, Subject: "press", Note: from, Body: hosted.Body{Text: strings.Join(text, "\n") + "\n"}})
	return len(text) + 1
}

func (l *ledger) Look(c *hosted.Call, _ hosted.Line) error {
	c.Reply.Show(hosted.Body{Text: l.Status()})
	return nil
}

func (l *ledger) Tick(c *hosted.Call) error {
	l.write(c, "deadline")
	if l.Doomed {
		if err := l.kind.Break(); err != nil {
			return err
		}
	}
	l.Deadline = c.Now.Add(Period)
	for _, address := range slices.Sorted(maps.Keys(l.Roster)) {
		c.Send(hosted.Letter{To: address, Kind: hosted.KindReport, Subject: "report", Body: hosted.Body{Text: l.Status() + "\n"}})
	}
	return nil
}

func (l *ledger) GiveBack(c *hosted.Call, from, until time.Time) error {
	if !l.Deadline.IsZero() {
		l.Deadline = l.Deadline.Add(until.Sub(from))
		l.write(c, "given back %s", until.Sub(from))
	}
	return nil
}

func (l *ledger) SetBack(c *hosted.Call, by time.Duration) error {
	if !l.Deadline.IsZero() {
		l.Deadline = l.Deadline.Add(-by)
		l.write(c, "set back %s", by)
	}
	return nil
}

func (l *ledger) Restored(c *hosted.Call, backup time.Time) error {
	l.write(c, "restored")
	for _, address := range slices.Sorted(maps.Keys(l.Roster)) {
		c.Send(hosted.Letter{To: address, Kind: hosted.KindNotice, Subject: "restored", Body: hosted.Body{Text: hosted.RestoredNews(backup)}})
	}
	return nil
}

func (l *ledger) Bounced(c *hosted.Call, address, _ string) error {
	l.write(c, "bounced %s", address)
	return nil
}

func (l *ledger) Readdress(_ *hosted.Call, from, to string) error {
	l.Roster[to] = l.Roster[from]
	delete(l.Roster, from)
	return nil
}

func (l *ledger) Appoint(_ *hosted.Call, master string) error {
	maps.DeleteFunc(l.Roster, func(_ string, roles hosted.Roles) bool { return roles == hosted.Master })
	l.Roster[master] |= hosted.Master
	return nil
}

func (l *ledger) Export(c *hosted.Call) (string, error) {
	var text strings.Builder
	for n := 1; n <= l.Entries; n++ {
		entry := c.Records.Get(fmt.Sprint(n))
		if entry == nil {
			return "", fmt.Errorf("entry %d is missing", n)
		}
		text.Write(entry)
	}
	return text.String(), nil
}

func (l *ledger) Verify(c *hosted.Call) error {
	_, err := l.Export(c)
	return err
}
