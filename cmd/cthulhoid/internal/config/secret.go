package config

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"cthulhoid/cmd/cthulhoid/internal/files"
	"cthulhoid/orders/typed"
)

// A secret is written in the config, in a file of its own, or in the environment.
type secret struct{ key, literal, file, variable string }

func readSecret(s *settings, key string) secret {
	before := s.given
	found := secret{key: key, literal: s.text(key), file: s.path(key + "_file"), variable: s.text(key + "_env")}
	if s.given > before+1 {
		s.fault(key, "is given in more than one way; keep one of %[1]s_file, %[1]s_env and %[1]s", key)
	}
	return found
}

func (s secret) isSet() bool { return s.literal != "" || s.file != "" || s.variable != "" }

func (s secret) reveal() (string, error) {
	switch {
	case s.variable != "":
		if value := strings.TrimSpace(os.Getenv(s.variable)); value != "" {
			return value, nil
		}
		// The name is not shown: people put the secret itself there by mistake.
		return "", fmt.Errorf("the environment variable that %s_env names is not set", s.key)
	case s.file != "":
		data, err := readSmall(s.file)
		value := strings.TrimSpace(typed.Decode(data))
		switch {
		case err != nil:
			return "", fmt.Errorf("%s_file: %w", s.key, err)
		case value == "":
			return "", fmt.Errorf("%s_file: %s is empty; put the %s in it", s.key, s.file, strings.ReplaceAll(s.key, "_", " "))
		case strings.Contains(value, "\n"):
			return "", fmt.Errorf("%s_file: %s should hold one line", s.key, s.file)
		}
		return value, nil
	}
	return s.literal, nil
}

// Unlock completes Account with its secrets and its certificate authorities.
func (c *Config) Unlock() error {
	if c.Account == nil {
		return nil
	}
	if err := cmp.Or(c.unlockClient(), c.unlockLogin()); err != nil {
		return fmt.Errorf("%s: %w", c.Path, err)
	}
	return nil
}

func (c *Config) unlockLogin() (err error) {
	oauth := c.Account.OAuth
	if oauth == nil {
		c.Account.Password, err = c.password.reveal()
		return err
	}
	if file := c.refreshToken.file; file != "" {
		oauth.Rotated = func(token string) error { return WriteSecret(file, token) }
	}
	oauth.RefreshToken, err = c.refreshToken.reveal()
	if errors.Is(err, fs.ErrNotExist) && c.deviceURL != "" {
		return fmt.Errorf(`%w; "cthulhoid authorize" makes it`, err)
	}
	return err
}

// unlockClient reads what is needed even before there is a refresh token.
func (c *Config) unlockClient() (err error) {
	if c.caFile != "" {
		pem, err := os.ReadFile(c.caFile)
		if err != nil {
			return fmt.Errorf("ca_file: %w", err)
		}
		if c.Account.RootCAs, err = x509.SystemCertPool(); err != nil {
			c.Account.RootCAs = x509.NewCertPool()
		}
		if !c.Account.RootCAs.AppendCertsFromPEM(pem) {
			return fmt.Errorf("ca_file: %s holds no PEM certificate", c.caFile)
		}
	}
	if c.Account.OAuth != nil {
		c.Account.OAuth.ClientSecret, err = c.clientSecret.reveal()
	}
	return err
}

// WriteSecret replaces a file, whole or not at all, with one that only its owner may read.
func WriteSecret(path, value string) error {
	return files.Replace(path, []byte(value+"\n"), 0o600)
}

// Exposed lists the files that hold a secret and that any user of the machine may read.
func (c *Config) Exposed() []string {
	var exposed []string
	for _, s := range []secret{c.password, c.clientSecret, c.refreshToken} {
		file := s.file
		if s.literal != "" {
			file = c.Path
		}
		if info, err := os.Stat(file); err == nil && info.Mode()&0o004 != 0 && runtime.GOOS != "windows" {
			exposed = append(exposed, file)
		}
	}
	return slices.Compact(exposed)
}
