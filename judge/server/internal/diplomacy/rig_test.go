package diplomacy

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service"
)

const (
	hour = time.Hour
	day  = 24 * hour
)

var epoch = time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC) // a Tuesday

// A rig is one game, called demo, that is stored and loaded again around every call.
// People are named by the part of their address before "@example.org".
type rig struct {
	t       testing.TB
	now     time.Time
	head    []byte
	records hosted.MemoryRecords
	// letters are those of the last call, and mailbox all that each person has had.
	letters []hosted.Letter
	mailbox map[string][]hosted.Letter
}

var (
	testKind     = Kind(service.Commands())
	testCommands = testKind.(kind).commands
)

func tick(table hosted.Table, c *hosted.Call) error { return table.Clock().Tick(c) }

func address(who string) string { return who + "@example.org" }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newRig creates a game whose GM is "gm". At the end of the test it must verify, and its export replay.
func newRig(t testing.TB, variant board.Variant, settings ...string) *rig {
	r := &rig{t: t, now: epoch, records: hosted.MemoryRecords{}, mailbox: map[string][]hosted.Letter{}}
	table, err := testKind.Create(r.call(), "demo", string(variant), address("gm"))
	must(t, err)
	r.head, err = table.Encode()
	must(t, err)
	r.ok("gm", strings.Join(settings, "\n"))
	t.Cleanup(r.checkHistory)
	return r
}

// started seats a person called after each of the powers, and bots in the other seats.
func started(t testing.TB, variant board.Variant, powers string, settings ...string) *rig {
	r := newRig(t, variant, settings...)
	for _, who := range strings.Fields(powers) {
		must(t, r.enter(who, hosted.Join, who))
	}
	if r.game().state.Stage == recruiting {
		r.ok("gm", "START")
	}
	return r
}

func (r *rig) fork(t testing.TB) *rig {
	return &rig{t: t, now: r.now, head: r.head, records: maps.Clone(r.records), mailbox: map[string][]hosted.Letter{}}
}

func (r *rig) call() *hosted.Call {
	return &hosted.Call{Now: r.now, Judge: "judge@example.org", Random: rand.NewChaCha8([32]byte{7}), Records: r.records}
}

func (r *rig) game() *game {
	c := r.call()
	table, err := testKind.Load(c, r.head)
	must(r.t, err)
	g := table.(*game)
	must(r.t, g.archive.open())
	return g
}

func (r *rig) change(do func(hosted.Table, *hosted.Call) error) (answer, error) {
	c := r.call()
	table, err := testKind.Load(c, r.head)
	must(r.t, err)
	if err := do(table, c); err != nil {
		return answer{}, err
	}
	r.head, err = table.Encode()
	must(r.t, err)
	r.letters = c.Letters
	for _, letter := range c.Letters {
		r.mailbox[letter.To] = append(r.mailbox[letter.To], letter)
	}
	return answer{c.Reply}, nil
}

func (r *rig) do(do func(hosted.Table, *hosted.Call) error) answer {
	r.t.Helper()
	a, err := r.change(do)
	must(r.t, err)
	return a
}

func (r *rig) enter(who string, verb hosted.Verb, words ...string) error {
	_, err := r.change(func(table hosted.Table, c *hosted.Call) error {
		if err := table.Seats().Enter(c, hosted.Entry{Verb: verb, Address: address(who), Words: words}); err != nil {
			return err
		}
		return table.Handle(c, hosted.Message{From: address(who), Roles: table.Seats().Members()[address(who)], Entered: true, Received: r.now})
	})
	return err
}

// An answer is a table's share of a reply.
type answer struct{ hosted.Reply }

func (a answer) String() string {
	all := slices.Concat([]string{a.Verdict}, a.Understood, a.Warnings)
	for _, fault := range a.Faults {
		all = append(all, fmt.Sprintf("Line %d: %s: %s", fault.Line.Number, fault.Line.Text, fault.Cause))
	}
	for _, part := range a.Parts {
		all = append(all, part.Text)
	}
	return strings.Join(all, "\n")
}

func (r *rig) say(who, text string, change ...func(*hosted.Message)) answer {
	r.t.Helper()
	return r.do(func(table hosted.Table, c *hosted.Call) error {
		m := hosted.Message{From: address(who), Roles: table.Seats().Members()[address(who)], Received: r.now}
		for i, line := range strings.Split(text, "\n") {
			m.Lines = append(m.Lines, hosted.Line{Number: i + 1, Text: line})
		}
		for _, c := range change {
			c(&m)
		}
		return table.Handle(c, m)
	})
}

func replyingTo(letter hosted.Letter) func(*hosted.Message) {
	return func(m *hosted.Message) {
		m.Thread, m.PressBack = hosted.Thread{Kind: letter.Kind, Phase: letter.Phase, Note: letter.Note}, letter.Kind == hosted.KindPress
	}
}

func (r *rig) ok(who, text string, change ...func(*hosted.Message)) answer {
	r.t.Helper()
	a := r.say(who, text, change...)
	if a.Result() != hosted.OK {
		r.t.Fatalf("%s sent %q and got:\n%s", who, text, a)
	}
	return a
}

// fails wants an error that has the given words.
func (r *rig) fails(who, text, words string, change ...func(*hosted.Message)) {
	r.t.Helper()
	a := r.say(who, text, change...)
	if !slices.ContainsFunc(a.Faults, func(f hosted.Fault) bool { return strings.Contains(f.Cause, words) }) {
		r.t.Fatalf("%s sent %q, and no error says %q:\n%s", who, text, words, a)
	}
}

func (r *rig) look(line string) answer {
	return r.do(func(table hosted.Table, c *hosted.Call) error {
		return table.Look(c, hosted.Line{Number: 1, Text: line})
	})
}

// pass lets time go by, and does each thing as it falls due.
func (r *rig) pass(d time.Duration) {
	r.t.Helper()
	until := r.now.Add(d)
	var letters []hosted.Letter
	for due := r.game().deadlines.Due(); !due.IsZero() && !due.After(until); {
		r.now = latest(r.now, due)
		r.do(tick)
		letters = append(letters, r.letters...)
		next := r.game().deadlines.Due()
		if !next.IsZero() && !next.After(due) {
			r.t.Fatalf("the clock does not advance from %s", due)
		}
		due = next
	}
	r.now, r.letters = until, letters
}

func (r *rig) last(who string) hosted.Letter {
	r.t.Helper()
	letters := r.mailbox[address(who)]
	if len(letters) == 0 {
		r.t.Fatalf("%s has had no mail", who)
	}
	return letters[len(letters)-1]
}

// wantReaders checks who had mail from the last call.
func (r *rig) wantReaders(want string) {
	r.t.Helper()
	var got []string
	for _, letter := range r.letters {
		got = append(got, strings.TrimSuffix(letter.To, "@example.org"))
	}
	if slices.Sort(got); strings.Join(got, " ") != want {
		r.t.Fatalf("mail went to %q, want %q", got, want)
	}
}

func flat(text string) string { return strings.Join(strings.Fields(text), " ") }

func (r *rig) has(text any, phrases ...string) {
	r.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(flat(words(text)), phrase) {
			r.t.Fatalf("%q is missing from:\n%s", phrase, words(text))
		}
	}
}

func (r *rig) lacks(text any, phrases ...string) {
	r.t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(flat(words(text)), phrase) {
			r.t.Fatalf("%q should not be in:\n%s", phrase, words(text))
		}
	}
}

func words(text any) string {
	if letter, ok := text.(hosted.Letter); ok {
		return letter.Subject + "\n" + letter.Text
	}
	return fmt.Sprint(text)
}

func (r *rig) wantPhase(want string) {
	r.t.Helper()
	if got := r.game().state.phaseInHand(); got != want {
		r.t.Fatalf("at %s the phase is %q, want %q", r.now, got, want)
	}
}

func (r *rig) wantDeadline(want time.Time) {
	r.t.Helper()
	if got := r.game().clock.Deadline; !got.Equal(want) {
		r.t.Fatalf("the deadline is %s, want %s", got, want)
	}
}

func (r *rig) wantOrders(power board.Power, want ...string) {
	r.t.Helper()
	if got := r.game().members.Seats[power].Turn.Orders; !slices.Equal(got, want) {
		r.t.Fatalf("%s's orders are %q, want %q", power, got, want)
	}
}

func (r *rig) checkHistory() {
	g := r.game()
	must(r.t, g.archive.Verify(r.call()))
	if g.archive.position == nil {
		return
	}
	for _, s := range g.members.seats() {
		s.Turn.Orders = nil // or the replay would play them
	}
	text, err := g.archive.Export(r.call())
	must(r.t, err)
	replayed, err := script.Replay([]byte(text))
	must(r.t, err)
	got, err := replayed.Encode()
	must(r.t, err)
	if !bytes.Equal(got, r.records[positionKey]) {
		r.t.Errorf("the export replays to another position:\n%s", text)
	}
}

const (
	everyone     = "austria england france germany italy russia turkey"
	englandMoves = "F Lon - Nth\nF Edi - Nwg\nA Lvp - Yor"
	franceMoves  = "F Bre - Mao\nA Par - Pic\nA Mar - Spa"
)

// duel is a standard game of England and France, in which the other seats are idle people, and Spring 1901 is open.
func duel(t testing.TB, settings ...string) *rig {
	r := started(t, board.Standard, everyone, settings...)
	r.holdAll("austria germany italy russia turkey")
	return r
}

// holdAll has each of the people hold with every unit.
func (r *rig) holdAll(people string) {
	r.t.Helper()
	for _, who := range strings.Fields(people) {
		g := r.game()
		lines := []string{"PHASE " + g.state.Phase.String()}
		v := g.archive.position.ViewFor(g.members.powerOf(address(who)))
		for _, u := range v.Mine() {
			lines = append(lines, v.Name(u.Ref)+" H")
		}
		r.ok(who, strings.Join(lines, "\n"))
	}
}
