package web

import (
	"errors"
	"net/http"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service"
)

// Each game has a cookie of its own, since a session speaks for one seat of one game.
const seatCookie = "seat-"

func gameOf(r *http.Request) string { return strings.ToLower(r.PathValue("game")) }

func sessionOf(r *http.Request) service.Session {
	session := service.Session{Table: gameOf(r)}
	if cookie, err := r.Cookie(seatCookie + session.Table); err == nil {
		session.Token = cookie.Value
	}
	return session
}

// setCookie deletes the cookie if the value is empty.
func (s *site) setCookie(w http.ResponseWriter, name, value string) {
	cookie := &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(service.SessionLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.URL.Scheme == "https",
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

type signInForm struct {
	Game, Address, Problem string
	Local                  bool
}

func (s *site) signInPage(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.Service.Page(service.Session{Table: gameOf(r)}, hosted.Query{}); err != nil {
		return err
	}
	return render(w, http.StatusOK, "signin.html", signInForm{Game: gameOf(r), Address: s.officeAddress(r), Local: s.Office != nil})
}

// formAddress reads the form's address. In the post office a bare name will do.
func (s *site) formAddress(r *http.Request) (string, error) {
	if err := r.ParseForm(); err != nil {
		return "", errors.Join(err, refusal{http.StatusBadRequest, "The form could not be read."})
	}
	text := strings.TrimSpace(r.PostFormValue("address"))
	if s.Office != nil && text != "" && !strings.Contains(text, "@") {
		text += "@localhost"
	}
	address, err := hosted.Address(text)
	if err != nil {
		return "", refusal{http.StatusBadRequest, "That is not a mail address. Write it as name@example.org."}
	}
	return address, nil
}

// admitSignIn reads the address of a request that may cost a hash or a mail.
func (s *site) admitSignIn(r *http.Request) (string, error) {
	if s.Office == nil && !s.signIns.allow(s.client(r)) {
		return "", errTooFast
	}
	return s.formAddress(r)
}

func (s *site) signIn(w http.ResponseWriter, r *http.Request) error {
	address, err := s.admitSignIn(r)
	if err != nil {
		return err
	}
	token, err := s.Service.SignIn(gameOf(r), address, strings.TrimSpace(r.PostFormValue("password")))
	if errors.Is(err, service.ErrSignedOut) {
		// The address is not repeated, so that the answer is the same for all.
		return render(w, http.StatusUnauthorized, "signin.html", signInForm{Game: gameOf(r), Local: s.Office != nil,
			Problem: "That address and password open no seat in this game. Capitals matter. After many wrong passwords, only a link works for an hour."})
	}
	if err != nil {
		return err
	}
	if s.Office != nil {
		s.setOfficeAddress(w, address)
	}
	s.seat(w, r, gameOf(r), token)
	return nil
}

func (s *site) seat(w http.ResponseWriter, r *http.Request, game, token string) {
	s.setCookie(w, seatCookie+game, token)
	http.Redirect(w, r, "/g/"+game, http.StatusSeeOther)
}

func (s *site) mailLink(w http.ResponseWriter, r *http.Request) error {
	address, err := s.admitSignIn(r)
	if err != nil {
		return err
	}
	if err := s.Service.MailLink(gameOf(r), address); err != nil {
		return err
	}
	s.Wake()
	return render(w, http.StatusOK, "notice.html", notice{Title: "Look in your mail", Game: gameOf(r),
		Text: "If that address has a seat in this game, a link is on its way. It works once, within an hour."})
}

// linkPage only asks, since mail scanners follow links.
func (s *site) linkPage(w http.ResponseWriter, r *http.Request) error {
	return render(w, http.StatusOK, "enter.html", struct{ Game, Link string }{gameOf(r), r.FormValue("link")})
}

func (s *site) followLink(w http.ResponseWriter, r *http.Request) error {
	token, err := s.Service.FollowLink(gameOf(r), r.PostFormValue("link"))
	if errors.Is(err, service.ErrSignedOut) {
		return render(w, http.StatusUnauthorized, "signin.html", signInForm{Game: gameOf(r), Local: s.Office != nil,
			Problem: "That link has been used, or has expired. Ask for another."})
	}
	if err != nil {
		return err
	}
	s.seat(w, r, gameOf(r), token)
	return nil
}

func (s *site) signOut(w http.ResponseWriter, r *http.Request) error {
	if err := s.Service.SignOut(sessionOf(r)); err != nil {
		return err
	}
	if s.Office != nil {
		s.setOfficeAddress(w, "")
	}
	s.seat(w, r, gameOf(r), "")
	return nil
}
