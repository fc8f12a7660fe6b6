// Package accounts keeps what a sender can prove themselves by, passwords and
// mailed codes, and counts the traffic in their name that has proved nothing.
package accounts

import (
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// Seated are the roles that have secrets or powers, and so need authority.
const Seated = hosted.Master | hosted.Player

func hashes(account *store.Account) map[hosted.Roles]*string {
	return map[hosted.Roles]*string{hosted.Master: &account.Master, hosted.Player: &account.Player, hosted.Observer: &account.Observer}
}

// ProvenBy gives the roles whose password this is.
func ProvenBy(account store.Account, password string, check func(hash, password string) bool) (roles hosted.Roles) {
	for role, hash := range hashes(&account) {
		if check(*hash, password) {
			roles |= role
		}
	}
	return roles
}

// WithHash gives an account a password for some roles.
func WithHash(account store.Account, roles hosted.Roles, chosen string) store.Account {
	for role, hash := range hashes(&account) {
		if roles.Has(role) {
			*hash = chosen
		}
	}
	return account
}

// HasSeatPassword reports whether the account has one for a Seated role.
func HasSeatPassword(account store.Account) bool { return account.Master != "" || account.Player != "" }
