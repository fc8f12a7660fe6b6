package visit

import (
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
)

// A sender knows what the writer of a message has proved, and can put them to the proof.
type sender struct {
	*Message
	keeper  *passwords.Keeper
	tallies accounts.Tallies
	codes   accounts.Codes
	outbox  *outbox.Outbox
	proved  bool // they have shown that the address is theirs
	hasCode bool // the answer holds one
	// resumed says that a held message has been confirmed, and standIns are its Entry's Hashes.
	resumed  bool
	standIns map[string][]string
}

// prove notes that the sender writes or reads that address's mail.
func (w *sender) prove() {
	w.proved = true
	w.outbox.Confirm(w.From)
}

// trusted reports whether the address needs no code.
func (w *sender) trusted() bool { return w.Vouched || w.resumed || w.outbox.NoConfirm }

func (w *sender) confirmed() bool { return w.outbox.Confirmed(w.From) }

// byMail gives the roles that need no password in this message. An observer
// who chose none has nothing to protect.
func (w *sender) byMail(t *tables.Table) hosted.Roles {
	held := t.Saved[w.From]
	if w.Session != 0 && t.Name == w.Thread.Table {
		return held & w.Session
	}
	if w.Vouched && !t.Seats().NeedsPassword() || held == hosted.Observer && t.Record.Accounts[w.From].Observer == "" {
		return held
	}
	return 0
}

// byTag gives the roles that the subject's tag proves, for routine commands.
func (w *sender) byTag(t *tables.Table) hosted.Roles {
	if w.Tagged && !t.Seats().NeedsPassword() && t.TagIsCurrent(w.Thread) {
		return t.Saved[w.From]
	}
	return 0
}

func (w *sender) check(hash, password string) bool {
	if hashes, held := w.standIns[password]; held {
		return hash != "" && slices.Contains(hashes, hash)
	}
	return w.keeper.Check(hash, password)
}

// matches gives the hashes of an account that a password fits, and counts it if it fits none.
func (w *sender) matches(account store.Account, password string) (hashes []string) {
	if !accounts.HasSeatPassword(account) && account.Observer == "" || !w.tallies.MayGuess(w.guessKey()) {
		return nil
	}
	for _, hash := range []string{account.Master, account.Player, account.Observer} {
		if w.keeper.Check(hash, password) {
			hashes = append(hashes, hash)
		}
	}
	if hashes == nil {
		w.tallies.CountGuess(w.guessKey())
	}
	return hashes
}

// GivesPassword reports whether a message's first SIGNON has its sender's password.
func GivesPassword(h Host, m *Message) bool {
	dir := h.Tables.Directory
	at := slices.IndexFunc(m.steps, func(s step) bool { return s.verb == verbSignOn && s.wellFormed() })
	if at < 0 {
		return false
	}
	name, _, password := m.steps[at].meaning(dir, m.Thread.Table)
	return newVisit(h, m).sender.matches(dir.Account(name, m.From), password) != nil
}

// isPlaceholder reports whether a password is one that the judge's own mail shows in its place.
func isPlaceholder(password string) bool {
	return strings.EqualFold(password, hosted.PasswordHere) || password == "..." || password == "…"
}

// byPassword checks a member's password, and counts it if it is wrong.
func (w *sender) byPassword(t *tables.Table, password string) (hosted.Roles, error) {
	if !w.tallies.MayGuess(w.guessKey()) {
		return 0, hosted.Refuse("many wrong passwords have been sent in your name this hour, so this one was not checked. " +
			"Send the same lines as a reply to this mail")
	}
	if roles := accounts.ProvenBy(t.Record.Accounts[w.From], password, w.check); roles != 0 {
		w.proved = true
		return roles, nil
	}
	w.tallies.CountGuess(w.guessKey())
	return 0, hosted.Refuse("wrong password for %s. Capitals matter; if you have lost it, send \"RESET PASSWORD %[1]s\"", t.Name)
}

// byCode reports whether a word is a mailed code that stands in for the password.
func (w *sender) byCode(table, word string) bool {
	code, live := w.codes.Live(w.From, word)
	return live && code.Table == table && code.SignsOn()
}

// redeem takes a code back. One that signs on stays good until a password is chosen, or it expires.
func (w *sender) redeem(word string) (store.Code, error) {
	code, live := w.codes.Live(w.From, word)
	if !live {
		return code, hosted.Refuse("that code is wrong, used or expired, or was sent to another address. " +
			"For a new one, send your first command again")
	}
	w.prove()
	if !code.SignsOn() {
		w.codes.Spend(w.From, word)
	}
	return code, nil
}

// offerReset words a code that stands in for the sender's password.
func (w *sender) offerReset(table string) string {
	w.hasCode = true
	return accounts.HowToChoose(w.codes.Issue(w.From, store.Code{Table: table}, accounts.ResetLife))
}

// keep holds an entry until the code comes back. Past the cap on replies the
// code would not be mailed, so nothing is kept.
func (w *sender) keep(table string, entry store.Entry) (code string, kept bool) {
	if w.tallies.RepliesLeft(w.From) <= 0 {
		return "", false
	}
	w.hasCode = true
	return w.codes.Issue(w.From, store.Code{Table: table, Entry: &entry}, accounts.EntryLife), true
}
