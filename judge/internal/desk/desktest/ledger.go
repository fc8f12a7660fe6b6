// Package desktest has the least of tables, for testing what runs tables. A
// ledger writes down every line that it is given, so a test can see exactly
// what acted, how often, and with whose authority.
package desktest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/internal/desk"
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

// Name implements desk.Kind.
func (Kind) Name() string { return "ledger" }

// Variants implements desk.Kind.
func (Kind) Variants() []string { return []string{"ledger"} }

// Create implements desk.Kind.
func (k Kind) Create(c *desk.Call, name, _, master string) (desk.Table, error) {
	c.Reply.Accept("CREATE " + name)
	return &ledger{kind: k, Roster: map[string]desk.Roles{master: desk.Master}}, nil
}

// Load implements desk.Kind.
func (k Kind) Load(_ *desk.Call, head []byte) (desk.Table, error) {
	l := &ledger{kind: k}
	return l, json.Unmarshal(head, l)
}

// OpensBlock implements desk.Kind.
func (Kind) OpensBlock(line string) bool { return strings.HasPrefix(line, "TELL ") }

// ClosesBlock implements desk.Kind.
func (Kind) ClosesBlock(line string) bool { return line == "END" }

// LooksAt implements desk.Kind.
func (Kind) LooksAt(line string) string {
	if name, found := strings.CutPrefix(line, "PEEK "); found {
		return name
	}
	return ""
}

// Answer implements desk.Kind.
func (Kind) Answer(c *desk.Call, line desk.Line) bool {
	padding, found := strings.CutPrefix(line.Text, "PING")
	if found {
		c.Reply.Accept("PING")
	}
	if size, err := strconv.Atoi(strings.TrimSpace(padding)); found && err == nil {
		c.Reply.Show(desk.Body{Text: strings.Repeat("pong\n", size)})
	}
	return found
}

type ledger struct {
	kind           Kind
	Roster         map[string]desk.Roles
	Entries        int
	Deadline       time.Time
	Strict, Doomed bool
}

func (l *ledger) write(c *desk.Call, format string, args ...any) {
	l.Entries++
	c.Records.Put(fmt.Sprint(l.Entries), fmt.Appendf(nil, format+"\n", args...))
}

func (l *ledger) Encode() ([]byte, error)          { return json.Marshal(l) }
func (l *ledger) Members() map[string]desk.Roles   { return l.Roster }
func (l *ledger) NeedsPassword() bool              { return l.Strict }
func (l *ledger) HasInitial(a string, r rune) bool { return strings.EqualFold(a[:1], string(r)) }
func (l *ledger) Listing() string                  { return "a ledger" }
func (l *ledger) Status() string                   { return "due " + l.Deadline.Format(time.RFC3339) }
func (l *ledger) Due() time.Time                   { return l.Deadline }

func (l *ledger) Enter(c *desk.Call, e desk.Entry) error {
	if slices.Contains(e.Words, "nobody") {
		return errors.New("there is no such seat")
	}
	if e.Verb == desk.Observe {
		l.Roster[e.Address] |= desk.Observer
	} else {
		l.Roster[e.Address] |= desk.Player
	}
	c.Reply.Accept(string(e.Verb))
	return nil
}

func (l *ledger) Handle(c *desk.Call, m desk.Message) error {
	for i := 0; i < len(m.Lines); i++ {
		line := m.Lines[i]
		verb, rest, _ := strings.Cut(line.Text, " ")
		switch {
		case m.PressBack:
			i += l.tell(c, m.From, m.Thread.Note, m.Lines)
		case verb == "TELL":
			i += l.tell(c, m.From, rest, m.Lines[i+1:])
		case verb == "NOTE" && m.Roles.Has(desk.Master):
			l.write(c, "GM %s: %s", m.From, rest)
		case verb == "NOTE":
			l.write(c, "%s: %s", m.From, rest)
		case verb == "START":
			l.Deadline = c.Now.Add(Period)
		case verb == "SEAT":
			l.Roster[rest] |= desk.Player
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
func (l *ledger) tell(c *desk.Call, from, to string, lines []desk.Line) int {
	var text []string
	for _, line := range lines {
		if line.Text == "END" {
			break
		}
		text = append(text, line.Text)
	}
	c.Send(desk.Letter{To: to, Kind: desk.KindPress, Subject: "press", Note: from, Body: desk.Body{Text: strings.Join(text, "\n") + "\n"}})
	return len(text) + 1
}

func (l *ledger) Look(c *desk.Call, _ desk.Line) error {
	c.Reply.Show(desk.Body{Text: l.Status()})
	return nil
}

func (l *ledger) Tick(c *desk.Call) error {
	l.write(c, "deadline")
	if l.Doomed {
		if err := l.kind.Break(); err != nil {
			return err
		}
	}
	l.Deadline = c.Now.Add(Period)
	for _, address := range slices.Sorted(maps.Keys(l.Roster)) {
		c.Send(desk.Letter{To: address, Kind: desk.KindReport, Subject: "report", Body: desk.Body{Text: l.Status() + "\n"}})
	}
	return nil
}

func (l *ledger) GiveBack(c *desk.Call, from, until time.Time) error {
	if !l.Deadline.IsZero() {
		l.Deadline = l.Deadline.Add(until.Sub(from))
		l.write(c, "given back %s", until.Sub(from))
	}
	return nil
}

func (l *ledger) Bounced(c *desk.Call, address, _ string) error {
	l.write(c, "bounced %s", address)
	return nil
}

func (l *ledger) Readdress(_ *desk.Call, from, to string) error {
	l.Roster[to] = l.Roster[from]
	delete(l.Roster, from)
	return nil
}

func (l *ledger) Appoint(_ *desk.Call, master string) error {
	maps.DeleteFunc(l.Roster, func(_ string, roles desk.Roles) bool { return roles == desk.Master })
	l.Roster[master] |= desk.Master
	return nil
}

func (l *ledger) Export(c *desk.Call) (string, error) {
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

func (l *ledger) Verify(c *desk.Call) error {
	_, err := l.Export(c)
	return err
}
