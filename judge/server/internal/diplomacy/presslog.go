package diplomacy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

var pressLogCommands = group("Press", (*session).press, []row[press]{
	{press.showLog, command.Spec{Name: "PRESS LOG", Args: "[power|GM|GREY]", Who: command.Member, Most: 8, Costly: true,
		Example: "PRESS LOG Hastur",
		Help:    "Sends the press that your seat has sent and received, by phase, or only what passed between you and one power. Grey press and the replies to it are under GREY alone. It gives the last 200, or 200 KB of them."}},
})

// What one look at the log gives at most, and how far back it searches.
const (
	mostPressShown    = 200
	mostPressBytes    = 200 << 10
	mostPressSearched = 2000
)

// A pressLog keeps each piece of press once, in the series "press/", and for each party a series of their numbers.
type pressLog struct {
	call  *hosted.Call
	state *state
}

func (p press) log() pressLog { return pressLog{p.call, p.state} }

// loggedPress holds nothing that its readers were not shown.
type loggedPress struct {
	At      time.Time `json:"at"`
	Phase   string    `json:"phase,omitempty"`
	Heading string    `json:"heading"`
	From    party     `json:"from,omitzero"` // nobody, if it was grey
	To      audience  `json:"to"`            // without the hidden
	// Grey files it under Grey: it is grey, or answers grey press.
	Grey bool   `json:"grey,omitempty"`
	Text string `json:"text"`

	Mine bool `json:"-"` // its reader wrote it
}

const pressSeries = "press/"

func (who party) series() string {
	return fmt.Sprintf("press-of/%d/%s/", who.Power, who.Address)
}

// number reads a record that is a number, or 0 if there is none. A series keeps its length under its own name.
func (l pressLog) number(key string) int {
	n, _ := strconv.Atoi(string(l.call.Records.Get(key)))
	return n
}

func (l pressLog) push(series string, record []byte) int {
	n := l.number(series) + 1
	l.call.Records.Put(series, []byte(strconv.Itoa(n)))
	l.call.Records.Put(series+strconv.Itoa(n), record)
	return n
}

func (l pressLog) add(d dispatch, heading string, readers []party) error {
	entry := loggedPress{
		At: l.call.Now, Phase: l.state.phaseInHand(), Heading: heading, Text: d.text,
		To: audience{Everyone: d.to.Everyone, Named: d.to.Named}, Grey: d.grey || len(d.to.Hidden) > 0,
	}
	if !d.grey {
		entry.From = d.from
	}
	data, err := json.Marshal(entry)
	if err != nil {
		return fmt.Errorf("log press: %w", err)
	}
	n := l.push(pressSeries, data)
	l.push(d.from.series(), []byte(strconv.Itoa(-n))) // the sign marks its writer
	told := map[party]bool{d.from: true}
	for _, who := range readers {
		if !told[who] {
			l.push(who.series(), []byte(strconv.Itoa(n)))
		}
		told[who] = true
	}
	return nil
}

// read gives the latest press that any of a reader's parties sent or got, oldest first.
func (l pressLog) read(reader []party, wanted func(loggedPress) bool) (entries []loggedPress, err error) {
	mine := map[int]bool{}
	var numbers []int
	for _, who := range reader {
		last := l.number(who.series())
		for i := max(last-mostPressSearched, 0) + 1; i <= last; i++ {
			n := l.number(who.series() + strconv.Itoa(i))
			if n < 0 {
				n = -n
				mine[n] = true
			}
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	size := 0
	for _, n := range slices.Backward(slices.Compact(numbers)) {
		if len(entries) == mostPressShown || size > mostPressBytes {
			break
		}
		entry := loggedPress{Mine: mine[n]}
		if err := json.Unmarshal(l.call.Records.Get(pressSeries+strconv.Itoa(n)), &entry); err != nil {
			return nil, fmt.Errorf("read %s%d: %w", pressSeries, n, err)
		}
		if wanted(entry) {
			entries, size = append(entries, entry), size+len(entry.Text)
		}
	}
	slices.Reverse(entries)
	return entries, nil
}

// with reports whether press passed openly between its reader and another party.
func (e loggedPress) with(other party) bool {
	addressed := slices.Contains(e.To.Named, other) != e.To.Everyone
	return !e.Grey && (e.From == other || e.Mine && addressed)
}

// parties are those whose press the sender may read.
func (p press) parties() ([]party, error) {
	if p.sender.actingFor != board.Nobody && !p.state.Settings.Press.Copy {
		return nil, hosted.Mistake("a GM reads a power's press only in a game with SET PRESS COPY")
	}
	parties := []party{{Address: p.sender.message.From}}
	if p.sender.power != board.Nobody {
		parties = append(parties, party{Power: p.sender.power})
	}
	if p.sender.who.Has(command.GM) && p.sender.actingFor == board.Nobody {
		parties = append(parties, theGM)
	}
	return parties, nil
}

// pressFilter reads what follows PRESS LOG.
func (p press) pressFilter(text string) (name string, wanted func(loggedPress) bool, err error) {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "with "), "WITH ")
	switch word := strings.ToLower(text); {
	case word == "" || word == "all":
		return "", func(loggedPress) bool { return true }, nil
	case word == "grey" || word == "gray":
		return "Grey", func(e loggedPress) bool { return e.Grey }, nil
	case syntax.IsGM(word):
		return "GM", func(e loggedPress) bool { return e.with(theGM) }, nil
	}
	power, err := syntax.Power(p.state.roster(), text)
	return p.state.name(power), func(e loggedPress) bool { return e.with(party{Power: power}) }, err
}

func (p press) showLog(st syntax.Statement) error {
	parties, err := p.parties()
	if err != nil {
		return err
	}
	name, wanted, err := p.pressFilter(st.Args)
	if err != nil {
		return err
	}
	entries, err := p.log().read(parties, wanted)
	if err != nil {
		return err
	}
	var text strings.Builder
	for i, e := range entries {
		if i == 0 || e.Phase != entries[i-1].Phase {
			phase := cmp.Or(e.Phase, "Out of play")
			fmt.Fprintf(&text, "%s\n%s\n", phase, strings.Repeat("-", len(phase)))
		}
		heading := fmt.Sprintf("%s%s, %s:", e.Heading, choose(e.Mine && e.From == party{}, " (yours)", ""), wording.When(e.At, p.sender.zone()))
		text.WriteString(wording.Wrap(heading) + margined(e.Text) + "\n")
	}
	p.sender.accept("%s", strings.TrimSpace("PRESS LOG "+name))
	p.sender.reply.Show(hosted.Body{Text: cmp.Or(text.String(), "There is no such press.\n")})
	return nil
}
