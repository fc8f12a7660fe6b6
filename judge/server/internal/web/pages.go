package web

import (
	"errors"
	"net/http"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service"
)

func (s *site) index(w http.ResponseWriter, r *http.Request) error {
	var sessions []service.Session
	for _, cookie := range r.Cookies() {
		if game, found := strings.CutPrefix(cookie.Name, seatCookie); found {
			sessions = append(sessions, service.Session{Table: game, Token: cookie.Value})
		}
	}
	own, others, err := s.Service.Listings(sessions, s.officeAddress(r))
	if err != nil {
		return err
	}
	return render(w, http.StatusOK, "index.html", struct {
		Own, Others    []service.Listing
		Judge, Address string
		Local          bool
	}{own, others, s.Service.Address(), s.officeAddress(r), s.Office != nil})
}

// page loads what the request's reader may know. A visitor is shown only the listed games.
func (s *site) page(r *http.Request, q hosted.Query) (service.Page, error) {
	page, err := s.Service.Page(sessionOf(r), q)
	if err == nil && page.Reader.Address == "" && !page.Listed {
		return page, errVisitor
	}
	return page, err
}

// game is page for a route that only a game of Diplomacy has.
func (s *site) game(r *http.Request, q hosted.Query) (*hosted.GamePage, error) {
	page, err := s.page(r, q)
	if err == nil && page.Game == nil {
		return nil, refusal{http.StatusNotFound, "This is a campaign, which has no board."}
	}
	return page.Game, err
}

func (s *site) gamePage(w http.ResponseWriter, r *http.Request) error {
	page, err := s.page(r, hosted.Query{})
	if errors.Is(err, errVisitor) {
		return s.signInPage(w, r)
	}
	if err != nil {
		return err
	}
	return render(w, http.StatusOK, "game.html", struct {
		Game, Judge, Address, Office string
		Board, Local                 bool
	}{gameOf(r), s.Service.Address(), page.Reader.Address, s.officeAddress(r), page.Game != nil, s.Office != nil})
}
