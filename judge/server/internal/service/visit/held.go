package visit

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
)

// hold keeps an entry, and the rest of its message, until a mailed code comes
// back. Until then no table knows of it, so a forger can fill no seat.
func (e *entrance) hold(first step, entry store.Entry) error {
	name := first.name()
	held := heldText{entrance: e, entry: &entry, names: []string{name}, chosen: map[string]string{}, commands: []string{fmt.Sprintf(`"%s %s"`, first.verb, name)}}
	held.chosen[first.password()] = entry.Hash
	again := held.keepAll(first.below)
	for _, file := range e.sender.Files {
		if len(file.Data) <= largestHeldFile && len(entry.Files) < 2 {
			entry.Files = append(entry.Files, file)
		} else if !file.Incidental {
			e.reply.Warn(fmt.Sprintf("%.100q is not kept until you confirm. Attach it to that reply, or send it afterwards.", file.Name))
		}
	}
	if code, kept := e.sender.keep(name, entry); kept {
		e.reply.mention(name)
		e.reply.Subject, e.reply.Changed = outbox.Subject(name, "Is this your address?"), true
		e.reply.SayOnly(fmt.Sprintf("One more step, to show that this address is yours. Reply with this line:\n\nCONFIRM %s\n\n"+
			"Then I will carry out your message: %s.%s The code lasts %s. If you did not ask for this, ignore it, and you will hear no more.",
			code, wording.Series(held.commands, "and"), again, accounts.EntryLife))
	}
	return errStop
}

// heldText writes lines into an entry, with a stand-in for each password.
type heldText struct {
	*entrance
	entry    *store.Entry
	names    []string          // of the tables that the message enters
	chosen   map[string]string // the hashes of the passwords chosen so far
	commands []string          // the service's, for the sender to check
	checked  int
}

// keepAll leaves out a line that might hold a password in the wrong place, and then says so.
// It stops there if the lines below depend on it.
func (h *heldText) keepAll(steps []step) (again string) {
	for _, s := range steps {
		switch {
		case s.verb == verbSignOff:
			return again
		case s.verb == "" && !s.tooLong():
			h.entry.Lines = append(h.entry.Lines, h.secrets.cleanLine(s))
		case s.verb != "" && s.isProse(h.tables.Directory):
		case h.keepCommand(s):
		case again == "" && rows[s.verb].carriesOn:
			again = fmt.Sprintf(" Line %d cannot be kept, so afterwards send it again.", s.line.Number)
		default:
			return again + fmt.Sprintf(" Line %d cannot be kept, so afterwards send your message again from there on.", s.line.Number)
		}
	}
	return again
}

func (h *heldText) keepCommand(s step) bool {
	if s.verb == "" || s.tooLong() || !s.wellFormed() || len(h.commands) == mostSignOns || s.choosesPassword() && h.sender.hashes[s.password()] == "" {
		return false
	}
	table, _ := h.tables.Resolve(s.name())
	// Passwords for other games are hashed while all other mail waits.
	const mostChecked = 2
	if table != "" && s.password() != "" && h.tables.HasMember(table, h.sender.From) {
		h.checked++
	}
	shown := s.verb
	switch {
	case h.checked > mostChecked:
		return false
	case s.verb == verbSetPassword:
	case s.verb == verbSetAddress && strings.Contains(s.arg(1), "@"):
	case s.verb == verbCreate && tables.IsName(s.name()), table != "", slices.Contains(h.names, s.name()):
		h.names, shown = append(h.names, s.name()), s.verb+" "+s.name()
	default:
		return false
	}
	args := slices.Clone(s.args)
	if password := s.password(); password != "" && !isPlaceholder(password) {
		args[rows[s.verb].password-1] = h.standIn(s, table)
	}
	h.commands = append(h.commands, `"`+shown+`"`)
	h.entry.Lines = append(h.entry.Lines, hosted.Line{Number: s.line.Number, Text: s.verb + " " + strings.Join(args, " ")})
	return true
}

// standIn stores the hashes that a password matches, the one that it chooses first, and names them.
func (h *heldText) standIn(s step, table string) string {
	password := s.password()
	if s.choosesPassword() {
		h.chosen[password] = h.sender.hashes[password]
	}
	word := fmt.Sprintf("*held%d*", s.line.Number)
	if h.entry.Hashes == nil {
		h.entry.Hashes = map[string][]string{}
	}
	h.entry.Hashes[word] = append([]string{h.chosen[password]}, h.sender.matches(h.tables.Account(table, h.sender.From), password)...)
	return word
}

// resume carries out an entry that was held, and then the lines below it.
func (v *visit) resume(name string, entry store.Entry) error {
	m := v.message
	m.Files = slices.Concat(entry.Files, m.Files)
	if err := v.entrance.resume(name, entry); err != nil {
		return err
	}
	var texts []string
	for _, line := range entry.Lines {
		texts = append(texts, make([]string, max(0, line.Number-1-len(texts)))...) // so that each keeps its number
		texts = append(texts, line.Text)
	}
	for word, hashes := range entry.Hashes {
		m.hashes[word] = hashes[0]
	}
	v.sender.resumed, v.sender.standIns = true, entry.Hashes
	var held Message
	held.Read(m.reader, texts, nil)
	return v.runAll(held.steps)
}
