// Package config reads and writes the operator's settings.
package config

import (
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"cthulhoid/mail"
)

// A Config is one file's settings.
type Config struct {
	Path string
	// Data is the data folder, or "" for the default.
	Data string
	// Creators are the addresses and "@domains" that may CREATE.
	Creators []string
	// AnswerOldMail is as in server.Options.
	AnswerOldMail bool
	// WebURL is where players find the page, and WebListen where it is served.
	WebURL, WebListen string
	// Account is nil if no mailbox is set. It holds no secret until Unlock.
	Account *mail.Account

	password, clientSecret, refreshToken secret
	caFile                               string
	deviceURL                            string
	scopes                               []string
}

var securities = map[string]mail.Security{"tls": mail.TLS, "ssl": mail.TLS, "starttls": mail.StartTLS, "none": mail.Clear}

func isBareAddress(text string) bool {
	parsed, err := netmail.ParseAddress(text)
	return err == nil && parsed.Address == text
}

// Load reads a file and names every fault in it. Paths in it count from its folder.
func Load(path string) (*Config, error) {
	data, err := readSmall(path)
	if err != nil {
		return nil, fmt.Errorf("read the config: %w", err)
	}
	return parse(path, data)
}

func parse(path string, data []byte) (*Config, error) {
	s, err := readSettings(path, data)
	if err != nil {
		return nil, err
	}
	c := &Config{Path: path, Data: s.path("data"), Creators: creators(s), AnswerOldMail: s.yes("answer_old_mail")}
	before := s.given
	account := c.readAccount(s)
	if s.given > before {
		c.Account = account
		c.checkAccount(s)
	}
	c.readWeb(s)
	if err := s.finish(); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Config) readWeb(s *settings) {
	c.WebURL, c.WebListen = s.text("web_url"), s.text("web_listen")
	if _, _, err := net.SplitHostPort(c.WebListen); c.WebListen != "" && err != nil {
		s.fault("web_listen", `should look like "127.0.0.1:8025"`)
	}
	switch u, err := url.Parse(c.WebURL); {
	case c.WebURL == "" && c.WebListen != "" && c.Account != nil:
		s.require("web_url", `where players find the page, such as "https://judge.example.org"`)
	case c.WebURL == "":
	case c.Account == nil:
		s.fault("web_url", "needs a real mailbox, since in the embedded post office anyone may sign in as anyone")
	case err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || strings.Trim(u.Path, "/") != "":
		s.fault("web_url", `should look like "https://judge.example.org", with no path`)
	default:
		s.require("web_listen", `where the page is served to your proxy, such as "127.0.0.1:8025"`)
	}
}

func creators(s *settings) []string {
	var list []string
	for _, entry := range s.list("creators") {
		entry = strings.TrimPrefix(strings.ToLower(entry), "*")
		domain := "@" + strings.TrimPrefix(entry, "@")
		if isBareAddress("anyone"+domain) && !strings.ContainsAny(domain, "*/") {
			entry = domain
		} else if !isBareAddress(entry) {
			s.fault("creators", "holds %q, which is neither an address nor an @domain", entry)
		}
		list = append(list, entry)
	}
	return list
}

func (c *Config) readAccount(s *settings) *mail.Account {
	account := &mail.Account{
		Address:   strings.ToLower(s.text("address")),
		User:      s.text("user"),
		IMAP:      server(s, "imap", "993"),
		SMTP:      server(s, "smtp", "465"),
		Folder:    s.text("folder"),
		Poll:      s.duration("poll", time.Second, 20*time.Minute),
		Timeout:   s.duration("timeout", time.Second, 20*time.Minute),
		PerMinute: s.count("sends_per_minute"),
	}
	c.password, c.caFile = readSecret(s, "password"), s.path("ca_file")
	before := s.given
	oauth := &mail.OAuth{TokenURL: secureURL(s, "oauth_token_url"), ClientID: s.text("oauth_client_id")}
	c.clientSecret, c.refreshToken = readSecret(s, "oauth_client_secret"), readSecret(s, "oauth_refresh_token")
	c.deviceURL, c.scopes = secureURL(s, "oauth_device_url"), s.list("oauth_scopes")
	if s.given > before {
		account.OAuth = oauth
	}
	return account
}

func (c *Config) checkAccount(s *settings) {
	s.require("address", `the judge's own, such as "judge@example.org"`)
	s.require("imap", `a server such as "imap.example.org:993"`)
	s.require("smtp", `a server such as "smtp.example.org:465"`)
	if address := c.Account.Address; address != "" && !isBareAddress(address) {
		s.fault("address", "should be bare, such as judge@example.org, and not %q", address)
	}
	if c.Account.OAuth == nil {
		if !c.password.isSet() {
			s.fault("password", "is missing; set password_file, password_env or password")
		}
		return
	}
	s.require("oauth_token_url", "the provider's token endpoint")
	s.require("oauth_client_id", "the ID of the application that you registered with the provider")
	if !c.refreshToken.isSet() {
		s.fault("oauth_refresh_token", "is missing; set oauth_refresh_token_file")
	}
	if c.password.isSet() {
		s.fault("password", "cannot be used together with the oauth settings; remove one or the other")
	}
}

// server takes the security from the port, or the port from the security, if only one is given.
func server(s *settings, key, tlsPort string) mail.Server {
	addr, named := strings.ToLower(s.text(key)), strings.ToLower(s.text(key+"_security"))
	security, known := securities[named]
	if named != "" && !known {
		s.fault(key+"_security", `should be "tls", "starttls" or "none", and not %q`, named)
	}
	if addr == "" {
		return mail.Server{}
	}
	if !strings.Contains(addr, ":") && security == mail.TLS {
		addr += ":" + tlsPort
	}
	host, port, err := net.SplitHostPort(addr)
	host, port = strings.TrimSpace(host), strings.TrimSpace(port)
	number, portErr := strconv.ParseUint(port, 10, 16)
	if err != nil || portErr != nil || number == 0 || host == "" || strings.ContainsAny(host, " /@") {
		s.fault(key, "should be a host and a port, such as %s.example.org:%s", key, tlsPort)
		return mail.Server{}
	}
	if named == "" && port != tlsPort {
		security = mail.StartTLS
	}
	if security == mail.Clear && !isLoopback(host) {
		s.fault(key+"_security", `may be "none" only on loopback, since the login would go to %s in clear`, host)
	}
	return mail.Server{Addr: net.JoinHostPort(host, port), Security: security}
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || host == "localhost"
}
