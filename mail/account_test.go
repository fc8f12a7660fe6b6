package mail_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"cthulhoid/mail"
)

// useBoth reads and sends once, each on a new connection.
func useBoth(t *testing.T, account mail.Account) []error {
	t.Helper()
	inbox, sender := mail.NewInbox(account), mail.NewSender(account)
	defer inbox.Close()
	defer sender.Close()
	_, err := inbox.Fetch(t.Context(), 1)
	return []error{err, sender.Send(t.Context(), "player@example.org", crlf(letter))}
}

func mustUseBoth(t *testing.T, account mail.Account) {
	t.Helper()
	if err := errors.Join(useBoth(t, account)...); err != nil {
		t.Fatal(err)
	}
}

func TestThePasswordTravelsOnlyInsideTLS(t *testing.T) {
	plain := base64.StdEncoding.EncodeToString([]byte("\x00" + judge + "\x00" + password))
	for security, visible := range map[mail.Security]bool{mail.TLS: false, mail.StartTLS: false, mail.Clear: true} {
		p := &provider{security: security}
		mustUseBoth(t, p.start(t))
		if strings.Contains(p.wire(), plain) != visible || p.noted(&p.logins) != "PLAIN PLAIN" {
			t.Errorf("security %d: the logins %q should be visible: %v", security, p.noted(&p.logins), visible)
		}
		if strings.Contains(p.noted(&p.hellos), "localhost") {
			t.Errorf("security %d: some relays hang up on EHLO localhost", security)
		}
	}
}

func TestNoLoginGoesToAServerInDoubt(t *testing.T) {
	for _, c := range []struct {
		name   string
		server mail.Security
		change func(*mail.Account, *mail.Server)
		cause  string
	}{
		{"an unknown authority", mail.TLS, func(a *mail.Account, _ *mail.Server) { a.RootCAs = nil }, "certificate"},
		{"the same after STARTTLS", mail.StartTLS, func(a *mail.Account, _ *mail.Server) { a.RootCAs = nil }, "certificate"},
		{"another name", mail.TLS, func(_ *mail.Account, s *mail.Server) { s.Addr = strings.Replace(s.Addr, "127.0.0.1", "localhost", 1) }, "not localhost"},
		{"no STARTTLS", mail.Clear, func(_ *mail.Account, s *mail.Server) { s.Security = mail.StartTLS }, "STARTTLS"},
		{"no TLS", mail.Clear, func(_ *mail.Account, s *mail.Server) { s.Security = mail.TLS }, "TLS handshake"},
		// An empty host is not named as loopback, yet would reach only this test's server.
		{"clear text off loopback", mail.Clear, func(_ *mail.Account, s *mail.Server) { s.Addr = strings.TrimPrefix(s.Addr, "127.0.0.1") }, "never sent without TLS"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := &provider{security: c.server}
			account := p.start(t)
			c.change(&account, &account.IMAP)
			c.change(&account, &account.SMTP)
			for _, err := range useBoth(t, account) {
				wantError(t, err, c.cause)
			}
			if logins := p.noted(&p.logins); logins != "" {
				t.Errorf("it logged in by %s", logins)
			}
		})
	}
}

func TestAServerWithoutPLAINGetsLOGIN(t *testing.T) {
	p := &provider{mechanisms: []string{"LOGIN"}}
	if mustUseBoth(t, p.start(t)); p.noted(&p.logins) != "LOGIN LOGIN" {
		t.Errorf("it logged in by %s", p.noted(&p.logins))
	}
}

func TestAWrongPasswordIsNamedButNotShown(t *testing.T) {
	account := new(provider).start(t)
	account.Password = "mistyped"
	for _, err := range useBoth(t, account) {
		if !errors.Is(err, mail.ErrLogin) || strings.Contains(err.Error(), account.Password) {
			t.Errorf("got %v", err)
		}
	}
}

// withOAuth gives the account a token service whose tokens last so many seconds.
// It takes only its newest refresh token, and its provider only the newest access token.
func withOAuth(t *testing.T, p *provider, seconds int) (account mail.Account, kept *[]string) {
	t.Helper()
	account, issued, kept := p.start(t), 0, new([]string)
	service := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if given := r.FormValue("refresh_token"); given != fmt.Sprint("refresh", issued) || r.FormValue("client_id") != "app" {
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(w, `{"error":"invalid_grant","error_description":%q}`, given)
			return
		}
		issued++
		p.accept(fmt.Sprint("access", issued))
		fmt.Fprintf(w, `{"access_token":"access%d","refresh_token":"refresh%[1]d","expires_in":%d}`, issued, seconds)
	}))
	t.Cleanup(service.Close)
	account.OAuth = &mail.OAuth{TokenURL: service.URL, ClientID: "app", RefreshToken: "refresh0", Rotated: func(token string) error {
		*kept = append(*kept, token)
		return nil
	}}
	return account, kept
}

func TestOAuthRenewsATokenOnlyWhenItMust(t *testing.T) {
	for _, mechanism := range []string{"XOAUTH2", "OAUTHBEARER"} {
		for seconds, want := range map[int][]string{3600: {"refresh1"}, 1: {"refresh1", "refresh2"}} {
			p := &provider{mechanisms: []string{"PLAIN", mechanism}}
			account, kept := withOAuth(t, p, seconds)
			if mustUseBoth(t, account); !slices.Equal(*kept, want) || p.noted(&p.logins) != mechanism+" "+mechanism {
				t.Errorf("%s for %d s: kept %q after %s", mechanism, seconds, *kept, p.noted(&p.logins))
			}
		}
	}
}

func TestOAuthReplacesARevokedToken(t *testing.T) {
	for _, mechanism := range []string{"XOAUTH2", "OAUTHBEARER"} {
		p := &provider{mechanisms: []string{mechanism}}
		account, _ := withOAuth(t, p, 3600)
		mustUseBoth(t, account)
		p.accept("another")
		if errs := useBoth(t, account); !errors.Is(errs[0], mail.ErrLogin) || errs[1] != nil {
			t.Errorf("%s: got %v, want one refusal and then a fresh token", mechanism, errs)
		}
	}
}

func TestOAuthKeepsOfferingATokenThatWasNotSaved(t *testing.T) {
	account, kept := withOAuth(t, &provider{mechanisms: []string{"XOAUTH2"}}, 3600)
	save := account.OAuth.Rotated
	account.OAuth.Rotated = func(string) error { return errors.New("the disk is full") }
	wantError(t, useBoth(t, account)[0], "the disk is full")
	account.OAuth.Rotated = save
	if mustUseBoth(t, account); !slices.Equal(*kept, []string{"refresh1"}) {
		t.Errorf("kept %q", *kept)
	}
}

func TestOAuthFailuresShowNoSecret(t *testing.T) {
	account, _ := withOAuth(t, &provider{mechanisms: []string{"XOAUTH2"}}, 3600)
	account.OAuth.RefreshToken = "lapsed"
	err := useBoth(t, account)[0]
	if wantError(t, err, "invalid_grant"); !errors.Is(err, mail.ErrLogin) || strings.Contains(err.Error(), "lapsed") {
		t.Errorf("got %v", err)
	}
	account.OAuth.TokenURL = strings.Replace(account.OAuth.TokenURL, "https://127.0.0.1", "http://", 1)
	wantError(t, useBoth(t, account)[0], "must start with https://")
}
