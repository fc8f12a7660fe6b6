package accounts

import (
	"fmt"
	"io"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/store"
)

// A Life is how long a code lasts.
type Life time.Duration

// The lives of a code that lets a newcomer in, and of one that stands in for a password.
const (
	EntryLife = Life(7 * 24 * time.Hour)
	ResetLife = Life(24 * time.Hour)
)

func (l Life) String() string {
	hours := time.Duration(l) / time.Hour
	if hours > 48 {
		return fmt.Sprintf("%d days", hours/24)
	}
	return fmt.Sprintf("%d hours", hours)
}

// HowToChoose tells the reader of a code how to get a password with it.
func HowToChoose(code string) string {
	return "To choose a password, reply with these two lines, with a word of your own at the end:\n\n" +
		"CONFIRM " + code + "\nSET PASSWORD ..."
}

// Codes are the mailed codes, within one transaction.
type Codes struct {
	Tx     *store.Tx
	Now    time.Time
	Digest store.Digester
	Random io.Reader
}

func (c Codes) key(address, typed string) string {
	return store.Key(address, c.Digest.Of("code", passwords.CleanCode(typed)))
}

// Issue stores a code for an address, and gives it for mailing.
func (c Codes) Issue(address string, code store.Code, life Life) string {
	text := passwords.NewCode(c.Random)
	code.Expires = c.Now.Add(time.Duration(life))
	store.Codes.Put(c.Tx, c.key(address, text), code)
	return text
}

// Live gives the code that an address has sent back, if it is still good.
func (c Codes) Live(address, typed string) (store.Code, bool) {
	code, found := store.Codes.Get(c.Tx, c.key(address, typed))
	return code, found && c.Now.Before(code.Expires)
}

// Spend ends one code.
func (c Codes) Spend(address, typed string) { store.Codes.Delete(c.Tx, c.key(address, typed)) }

// Revoke ends the codes that would sign an address on to a table.
func (c Codes) Revoke(address, table string) {
	for key, code := range store.Codes.All(c.Tx, store.Key(address, "")) {
		if code.Table == table && code.SignsOn() {
			store.Codes.Delete(c.Tx, key)
		}
	}
}

// Entering lists the addresses whose request for a place at a table waits for a code.
func (c Codes) Entering(table string) (addresses []string) {
	for key, code := range store.Codes.All(c.Tx, "") {
		if code.Table == table && code.Entry != nil && c.Now.Before(code.Expires) {
			address, _, _ := strings.Cut(key, "\x00")
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// Sweep clears away the codes that have expired.
func (c Codes) Sweep() {
	for key, code := range store.Codes.All(c.Tx, "") {
		if !c.Now.Before(code.Expires) {
			store.Codes.Delete(c.Tx, key)
		}
	}
}
