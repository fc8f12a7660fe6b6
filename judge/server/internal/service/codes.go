package service

import (
	"time"

	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/store"
)

// confirmed reports whether an address may be sent a table's mail.
func (c *change) confirmed(address string) bool {
	if c.options.NoConfirm {
		c.confirm(address)
	}
	return store.Known.Has(c.tx, address)
}

// confirm notes that an address wants the judge's mail, and posts what was held for it.
func (c *change) confirm(address string) {
	if store.Known.Has(c.tx, address) {
		return
	}
	store.Known.Put(c.tx, address, nil)
	for key, held := range store.Parked.All(c.tx, join(address, "")) {
		store.Parked.Delete(c.tx, key)
		c.enqueue(held)
	}
}

// issue stores a code for an address, and gives it for mailing.
func (c *change) issue(address string, code store.Code, life time.Duration) string {
	text := passwords.NewCode()
	code.Expires = c.now.Add(life)
	store.Codes.Put(c.tx, c.codeKey(address, text), code)
	return text
}

func (c *change) codeKey(address, typed string) string {
	return join(address, c.digest("code", passwords.CleanCode(typed)))
}

// redeemable gives the live code that an address has sent back.
func (c *change) redeemable(address, typed string) (store.Code, bool) {
	code, found := store.Codes.Get(c.tx, c.codeKey(address, typed))
	return code, found && c.now.Before(code.Expires)
}

// revoke ends the codes that would sign an address on to a table.
func (c *change) revoke(address, table string) {
	for key, code := range store.Codes.All(c.tx, join(address, "")) {
		if code.Table == table && code.SignsOn() {
			store.Codes.Delete(c.tx, key)
		}
	}
}
