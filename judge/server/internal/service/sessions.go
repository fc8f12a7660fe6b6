package service

import (
	"errors"
	"fmt"
	"net/url"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
)

// SessionLife is how long a browser stays signed in.
const SessionLife = accounts.SessionLife

// linksAnHour is how many sign-in links an address may be mailed, whoever asks.
const linksAnHour = 6

// The errors of the page's requests.
var (
	ErrNoTable   = errors.New("there is no such game")
	ErrSignedOut = errors.New("not signed in")
)

// A Session is what a browser shows to speak for one seat of one table. A visitor's has no Token.
type Session struct{ Table, Token string }

// A Site is where the page is served.
type Site struct {
	URL string
	// Office says that the judge runs against its own post office, where an address is proof enough.
	Office bool
}

// SetSite says where the page is.
func (s *Service) SetSite(site Site) { s.site.Store(&site) }

func (c *change) peek(name string) (*tables.Table, error) {
	if !c.tables.Exists(name) {
		return nil, ErrNoTable
	}
	return c.tables.Peek(name)
}

// reader gives whom a session speaks for. A session ends when any role that it began with is lost.
func (c *change) reader(t *tables.Table, token string) hosted.Reader {
	address, code := c.host.Codes.LiveToken(accounts.Session, t.Name, token)
	held := t.Saved[address]
	switch {
	case address == "" || code.Roles&^held != 0, code.Office && !c.takesAnyone(t):
		return hosted.Reader{}
	case code.Office:
		return hosted.Reader{Address: address, Roles: held}
	}
	return hosted.Reader{Address: address, Roles: code.Roles}
}

func (c *change) takesAnyone(t *tables.Table) bool {
	return c.site.Office && !t.Seats().NeedsPassword()
}

// Holder gives the address that a session was given to, or "". It does not load the table, so the session may yet be refused.
func (s *Service) Holder(session Session) (address string) {
	_ = s.view(func(c *change) error { // a store that cannot be read holds no session
		address, _ = c.host.Codes.LiveToken(accounts.Session, session.Table, session.Token)
		return nil
	})
	return address
}

// SignIn gives a session's token. It fails in the same way, and after the same work, whether or not the address plays.
func (s *Service) SignIn(table, address, password string) (token string, err error) {
	// Guesses here are counted apart from those by mail, which they must not lock out.
	guesses := store.Key(address, "page")
	var account store.Account
	var checks bool
	err = s.view(func(c *change) error {
		t, err := c.peek(table)
		if err == nil {
			account, checks = t.Record.Accounts[address], !c.takesAnyone(t) && c.tallies.MayGuess(guesses)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	if checks && account.Master+account.Player+account.Observer == "" {
		s.keeper.Check(s.decoy(), store.Key(table, address, password))
	} else if checks {
		accounts.ProvenBy(account, password, s.keeper.Check) // the keeper remembers it for the transaction
	}
	err = s.update(func(c *change) error {
		t, err := c.peek(table)
		if err != nil {
			return err
		}
		code := store.Code{Table: table, Roles: t.Saved[address], Office: c.takesAnyone(t)}
		if checks && !code.Office {
			code.Roles &= accounts.ProvenBy(t.Record.Accounts[address], password, s.keeper.Remembers)
		}
		switch {
		case code.Office || checks && code.Roles != 0:
			token = c.host.Codes.IssueToken(accounts.Session, address, code)
		case checks:
			c.tallies.CountGuess(guesses)
		}
		return nil
	})
	if err == nil && token == "" {
		err = ErrSignedOut
	}
	return token, err
}

// MailLink sends a member a link that signs in. It tells nobody whether the address is a member's.
func (s *Service) MailLink(table, address string) error {
	return s.update(func(c *change) error {
		if !c.tables.Exists(table) {
			return ErrNoTable
		}
		links := store.Key(address, "links")
		if accounts.RepliesAnHour-c.tallies.RepliesLeft(links) >= linksAnHour {
			return nil
		}
		if c.tallies.CountReply(links); !c.tables.HasMember(table, address) {
			return nil
		}
		link := c.tables.PageOf(table) + "/enter?link=" + url.QueryEscape(c.host.Codes.IssueToken(accounts.Link, address, store.Code{Table: table}))
		letter := outbox.Notice(table, address, "Your link to sign in", fmt.Sprintf("This link signs you in to %s. It works once, within an hour. "+
			"Do not forward it: whoever opens it can act for you. If you did not ask for it, ignore this mail.", table))
		letter.Text, letter.Invitation = letter.Text+"\n"+link+"\n", true
		c.outbox.Post(table, letter)
		return nil
	})
}

// FollowLink spends a mailed link, and gives a session's token.
func (s *Service) FollowLink(table, link string) (token string, err error) {
	err = s.update(func(c *change) error {
		t, err := c.peek(table)
		if err != nil {
			return err
		}
		address, _ := c.host.Codes.LiveToken(accounts.Link, table, link)
		if t.Saved[address] == 0 {
			return ErrSignedOut
		}
		c.host.Codes.SpendToken(accounts.Link, link)
		c.outbox.Confirm(address)
		token = c.host.Codes.IssueToken(accounts.Session, address, store.Code{Table: table, Roles: t.Saved[address]})
		return nil
	})
	return token, err
}

// SignOut ends a session.
func (s *Service) SignOut(session Session) error {
	return s.update(func(c *change) error {
		c.host.Codes.SpendToken(accounts.Session, session.Token)
		return nil
	})
}
