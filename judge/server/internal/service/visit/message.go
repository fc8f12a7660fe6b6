package visit

import (
	"slices"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
)

// Limits on one message.
const (
	longestLine     = 1000 // bytes of a command
	mostPasswords   = 4    // hashed for it
	mostSignOns     = 20   // with the service's other commands, since each may load a table
	mostLookUps     = 10
	mostAnswers     = 50
	largestHeldFile = 1 << 20 // kept while its sender confirms
	longestUnasked  = 5000    // bytes of what it asks to see, until its sender has confirmed
)

// A Message is what one person has sent, by whatever way it came.
type Message struct {
	From              string
	Received          time.Time
	Thread            store.Thread // the judge's mail that it answers, if any
	Vouched           bool         // something other than a password shows that it is from From
	Session           hosted.Roles // those that a session of the page has proved, at the table of Thread
	Tagged            bool         // it is a signed reply under Thread's tag, which shows less
	Quoted, Forwarded bool         // such text was left out
	Quote             []string     // is that text
	Echo              bool         // some of it was an unmarked copy of the judge's mail
	Refusal           string       // why it cannot be read, in words for its sender
	Files             []hosted.File

	reader          prose.Reader
	lines           []hosted.Line
	steps           []step
	footer          []hosted.Line
	severalSections bool // so that a file may be meant for another sign-on
	// hashes are those of the passwords that the message chooses, and trials the passwords that it gives.
	hashes map[string]string
	trials []trial
}

type trial struct {
	account  store.Account
	password string
}

// Read gives the message its text. The footer is a farewell, and all below it.
func (m *Message) Read(reader prose.Reader, lines, footer []string) {
	m.reader = reader
	for i, text := range slices.Concat(lines, footer) {
		m.lines = append(m.lines, hosted.Line{Number: i + 1, Text: text, Footer: i >= len(lines)})
	}
	m.steps, m.footer = readSteps(reader, m.lines)
	m.severalSections = m.sections() > 1
}

// quotedCommands gives the lines of the quote that would have acted outside it.
func (m *Message) quotedCommands() (lines []string) {
	const most = 200
	for _, line := range m.Quote[:min(len(m.Quote), 10*most)] {
		if len(lines) < most && m.reader.IsCommand(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// guessKey names the tally that a wrong password counts against. A forger can
// use up only the last: the owner alone can answer the judge's mail, or sign theirs.
func (m *Message) guessKey() string {
	switch {
	case m.Thread.To == m.From:
		return store.Key(m.From, m.Thread.Key)
	case m.Vouched:
		return store.Key(m.From, "signed")
	}
	return m.From
}

// FindPasswords notes those that the message chooses or gives, for HashPasswords.
func (m *Message) FindPasswords(dir tables.Directory, tallies accounts.Tallies) {
	m.hashes = map[string]string{}
	mayGuess := tallies.MayGuess(m.guessKey())
	for _, s := range m.steps {
		if s.verb == "" || s.misspelt || s.isProse(dir) {
			continue
		}
		if s.choosesPassword() && len(m.hashes) < mostPasswords {
			m.hashes[s.password()] = ""
		}
		name, _, password := s.meaning(dir, m.Thread.Table)
		if mayGuess && name != "" && password != "" && !isPlaceholder(password) && len(m.trials) < mostPasswords {
			m.trials = append(m.trials, trial{dir.Account(name, m.From), password})
		}
	}
}

// HashPasswords does the argon2id work, outside any transaction. The keeper remembers each outcome for Run.
func (m *Message) HashPasswords(keeper *passwords.Keeper) {
	for password := range m.hashes {
		m.hashes[password] = keeper.Hash(password)
	}
	for _, t := range m.trials {
		if accounts.ProvenBy(t.account, t.password, keeper.Check) == 0 {
			break // the message will stop there
		}
	}
}

// HidePasswords blots the message's passwords out of text that may quote it.
func (m *Message) HidePasswords(text string) string {
	var hidden passwordList
	for _, line := range m.lines {
		hidden.add(readStep(line).password())
	}
	return hidden.hide(text, anyPassword)
}
