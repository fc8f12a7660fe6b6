package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	"golang.org/x/oauth2"

	"cthulhoid/mail/internal/parts"
	"cthulhoid/mail/internal/wire"
)

// OAuth logs in with access tokens, which it renews from a refresh token.
// An Inbox and a Sender may share one.
type OAuth struct {
	// TokenURL must use HTTPS, except on loopback.
	TokenURL               string
	ClientID, ClientSecret string
	RefreshToken           string
	// Rotated, if set, is given each new refresh token that the provider issues.
	// Keep it: the old one may stop working. After an error it is called again at the next login.
	Rotated func(refreshToken string) error

	mu     sync.Mutex
	access *oauth2.Token
	// latest is the provider's newest refresh token, and kept the newest that Rotated has taken.
	latest, kept string
}

func (o *OAuth) accessToken(ctx context.Context, a Account) (string, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.access.Valid() {
		token, err := o.renew(ctx, a)
		if err != nil {
			return "", err
		}
		o.access, o.latest = token, token.RefreshToken
	}
	if o.Rotated != nil && o.latest != cmp.Or(o.kept, o.RefreshToken) {
		if err := o.Rotated(o.latest); err != nil {
			return "", fmt.Errorf("keep the new OAuth refresh token: %w", err)
		}
		o.kept = o.latest
	}
	return o.access.AccessToken, nil
}

func (o *OAuth) renew(ctx context.Context, a Account) (*oauth2.Token, error) {
	if u, err := url.Parse(o.TokenURL); err != nil || u.Scheme != "https" && !wire.IsLoopback(u.Hostname()) {
		return nil, fmt.Errorf("the OAuth token URL %q must start with https://", o.TokenURL)
	}
	client := &http.Client{
		Timeout:       a.timeout(),
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: a.RootCAs}, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	config := oauth2.Config{ClientID: o.ClientID, ClientSecret: o.ClientSecret,
		Endpoint: oauth2.Endpoint{TokenURL: o.TokenURL, AuthStyle: oauth2.AuthStyleInParams}}
	stale := &oauth2.Token{RefreshToken: cmp.Or(o.latest, o.RefreshToken)}
	token, err := config.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, client), stale).Token()
	// The library's error holds the whole response, which may repeat a secret.
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		if refused.ErrorCode == "" {
			return nil, fmt.Errorf("renew the OAuth token: the provider answered %s", refused.Response.Status)
		}
		return nil, fmt.Errorf("%w: the OAuth provider answered %s", ErrLogin, clip(parts.OneLine(refused.ErrorCode), 60))
	} else if err != nil {
		return nil, fmt.Errorf("renew the OAuth token: %w", err)
	}
	return token, nil
}

// forget drops an access token that a server has refused before its time.
func (o *OAuth) forget() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.access = nil
}
