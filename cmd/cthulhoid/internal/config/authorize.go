package config

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/oauth2"
)

// Authorize gets a first refresh token by the device flow (RFC 8628), and
// writes its file. It has show tell the operator where to enter a code, and waits.
func (c *Config) Authorize(ctx context.Context, show func(page, code string)) error {
	if c.deviceURL == "" || c.refreshToken.file == "" {
		return errors.New("the config must set oauth_device_url and oauth_refresh_token_file; a mailbox with a password needs no authorizing")
	}
	if err := c.unlockClient(); err != nil {
		return fmt.Errorf("%s: %w", c.Path, err)
	}
	if err := os.MkdirAll(filepath.Dir(c.refreshToken.file), 0o700); err != nil {
		return err
	}
	ctx = context.WithValue(ctx, oauth2.HTTPClient, &http.Client{
		Timeout:       time.Minute,
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: c.Account.RootCAs}},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
	oauth := c.Account.OAuth
	client := oauth2.Config{ClientID: oauth.ClientID, ClientSecret: oauth.ClientSecret, Scopes: c.scopes,
		Endpoint: oauth2.Endpoint{DeviceAuthURL: c.deviceURL, TokenURL: oauth.TokenURL, AuthStyle: oauth2.AuthStyleInParams}}
	offer, err := client.DeviceAuth(ctx)
	if err != nil {
		return fmt.Errorf("ask for a code: %w", err)
	}
	show(offer.VerificationURI, offer.UserCode)
	token, err := client.DeviceAccessToken(ctx, offer)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("the code was not entered in time; try again")
	case err != nil:
		return fmt.Errorf("wait for the code to be entered: %w", err)
	case token.RefreshToken == "":
		return errors.New("the provider gave no refresh token; oauth_scopes may lack offline_access")
	}
	return WriteSecret(c.refreshToken.file, token.RefreshToken)
}
