package visit

import (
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
}

// prove notes that the sender writes or reads that address's mail.
func (w *sender) prove() {
	w.proved = true
	w.outbox.Confirm(w.From)
}

// trusted reports whether the address needs no code.
func (w *sender) trusted() bool { return w.Vouched || w.outbox.NoConfirm }

func (w *sender) confirmed() bool { return w.outbox.Confirmed(w.From) }

// byMail gives the roles that need no password in this message. An observer
// who chose none has nothing to protect.
func (w *sender) byMail(t *tables.Table) hosted.Roles {
	held := t.Saved[w.From]
	if w.Session != 0 && t.Name == w.Thread.Table && !w.Vouched {
		return held & w.Session
	}
	if w.Vouched && !t.Seats().NeedsPassword() || held == hosted.Observer && t.Record.Accounts[w.From].Observer == "" {
		return held
	}
	return 0
}

// byPassword checks a member's password, and counts it if it is wrong.
func (w *sender) byPassword(t *tables.Table, password string) (hosted.Roles, error) {
	if !w.tallies.MayGuess(w.guessKey()) {
		return 0, hosted.Refuse("many wrong passwords have been sent in your name this hour, so this one was not checked. " +
			"Send the same lines as a reply to this mail")
	}
	if roles := accounts.ProvenBy(t.Record.Accounts[w.From], password, w.keeper.Check); roles != 0 {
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
