package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

// The embedded post office lets anyone be anyone, so its cookie is simply an address.
const (
	officeCookie = "address"
	newcomer     = "you@localhost"
)

// officeAddress is whose mail the browser reads. With a real mailbox it is always empty.
func (s *site) officeAddress(r *http.Request) string {
	cookie, err := r.Cookie(officeCookie)
	if s.Office == nil || err != nil {
		return ""
	}
	text, _ := url.QueryUnescape(cookie.Value)
	address, err := hosted.Address(text)
	if err != nil {
		return ""
	}
	return address
}

func (s *site) mailbox(r *http.Request) mail.Account {
	return s.Office.Account(cmp.Or(s.officeAddress(r), newcomer))
}

func (s *site) setOfficeAddress(w http.ResponseWriter, address string) {
	s.setCookie(w, officeCookie, url.QueryEscape(address))
}

func (s *site) chooseAddress(w http.ResponseWriter, r *http.Request) error {
	address, err := s.formAddress(r)
	if err != nil {
		return err
	}
	s.setOfficeAddress(w, address)
	http.Redirect(w, r, "/mail", http.StatusSeeOther)
	return nil
}

// write mails the judge, and waits a while for it to answer.
func (s *site) write(r *http.Request, draft mail.Draft) error {
	account := s.mailbox(r)
	draft.From, draft.To, draft.Date, draft.ID = account.Address, s.Service.Address(), s.Service.Now(), rand.Text()+"@localhost"
	raw, err := draft.Bytes()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), 20*time.Second)
	defer cancel()
	sender := mail.NewSender(account)
	defer sender.Close()
	if err := sender.Send(ctx, draft.To, raw); err != nil {
		return err
	}
	_ = s.CatchUp(ctx) // the mail has gone, and a slow answer shows when it comes
	return nil
}

// playBots starts a game by the mail that a player would send.
func (s *site) playBots(w http.ResponseWriter, r *http.Request) error {
	variant, err := board.ParseVariant(cmp.Or(r.PostFormValue("variant"), string(board.Cthulhoid)))
	if err != nil {
		return refusal{http.StatusBadRequest, err.Error()}
	}
	game, err := s.Service.FreeName("bots")
	if err != nil {
		return err
	}
	// Nobody need know the password: in the post office, the address is enough.
	text := fmt.Sprintf("CREATE %s %s %s\nJOIN %[1]s %[2]s\nSET DELAY 0\nSTART\n", game, rand.Text(), variant)
	if err := s.write(r, mail.Draft{Subject: "A game against bots", Text: text}); err != nil {
		return err
	}
	address := s.mailbox(r).Address
	s.setOfficeAddress(w, address)
	token, err := s.Service.SignIn(game, address, "")
	if errors.Is(err, service.ErrNoTable) {
		http.Redirect(w, r, "/mail", http.StatusSeeOther) // the judge's answer says why
		return nil
	}
	if err != nil {
		return err
	}
	s.seat(w, r, game, token)
	return nil
}
