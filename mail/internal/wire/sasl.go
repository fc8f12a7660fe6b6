package wire

import (
	"strings"

	"github.com/emersion/go-sasl"
)

// XOAuth2Name names the only OAuth mechanism that Microsoft takes. go-sasl lacks it.
const XOAuth2Name = "XOAUTH2"

// XOAuth2 logs in with an access token.
func XOAuth2(user, token string) sasl.Client {
	return bearer{XOAuth2Name, "user=" + user + "\x01auth=Bearer " + token + "\x01\x01", ""}
}

// OAuthBearer logs in with an access token (RFC 7628). Unlike go-sasl's, it
// answers a failure's challenge, so that the server goes on to give its refusal.
func OAuthBearer(user, token string) sasl.Client {
	user = strings.NewReplacer("=", "=3D", ",", "=2C").Replace(user)
	return bearer{sasl.OAuthBearer, "n,a=" + user + ",\x01auth=Bearer " + token + "\x01\x01", "\x01"}
}

type bearer struct{ mechanism, first, afterFailure string }

func (b bearer) Start() (string, []byte, error) { return b.mechanism, []byte(b.first), nil }

func (b bearer) Next([]byte) ([]byte, error) { return []byte(b.afterFailure), nil }
