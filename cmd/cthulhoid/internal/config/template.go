package config

import (
	"bytes"
	"cmp"
	_ "embed" // for the template
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
)

// PasswordFile is where a new config looks for its password, beside itself.
const PasswordFile = "cthulhoid.password"

// Choices are what an operator says about a new config. With no Address, it
// is a config for the embedded post office.
type Choices struct {
	Address, Data string
	// Provider names a preset. By default it goes by Address.
	Provider string
	// IMAP and SMTP are host:port, in place of a preset's.
	IMAP, SMTP string
	// IMAPSecurity and SMTPSecurity go by the ports if they are empty.
	IMAPSecurity, SMTPSecurity string
	// ClientID and Tenant name the application that is registered with Microsoft.
	ClientID, Tenant string
}

type preset struct {
	names, domains []string
	imap, smtp     string
	perMinute      int
	advice         string
}

var presets = []preset{{
	names: []string{"gmail", "google"}, domains: []string{"gmail.com", "googlemail.com"},
	imap: "imap.gmail.com:993", smtp: "smtp.gmail.com:465", perMinute: 60,
	advice: "Gmail needs an app password, which it offers once 2-Step Verification is on.",
}, {
	names: []string{"fastmail"}, domains: []string{"fastmail.com", "fastmail.fm"},
	imap: "imap.fastmail.com:993", smtp: "smtp.fastmail.com:465", perMinute: 60,
	advice: "Fastmail needs an app password, and a plan that includes IMAP and SMTP.",
}, {
	names: []string{microsoft, "microsoft365", "m365", "office365"},
	imap:  "outlook.office365.com:993", smtp: "smtp.office365.com:587", perMinute: 28,
	advice: "Microsoft 365 needs OAuth, and Authenticated SMTP turned on for the mailbox.",
}}

const microsoft = "microsoft"

//go:embed template.toml
var templateText string

var configTemplate = template.Must(template.New("config").Funcs(template.FuncMap{"set": set}).Parse(templateText))

// set writes a setting, or a commented example if it has no value.
func set(key, value, example string) (string, error) {
	quoted, err := json.Marshal(cmp.Or(value, example)) // a JSON string is a TOML one too
	if value == "" {
		key = "# " + key
	}
	return key + " = " + string(quoted), err
}

func (c Choices) preset() (preset, error) {
	name := strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(c.Provider))
	_, domain, _ := strings.Cut(strings.ToLower(c.Address), "@")
	at := slices.IndexFunc(presets, func(p preset) bool {
		return slices.Contains(p.names, name) || name == "" && slices.Contains(p.domains, domain)
	})
	switch {
	case at < 0 && name != "":
		return preset{}, fmt.Errorf("there is no preset %q; use gmail, fastmail or microsoft, or name the servers with --imap and --smtp", c.Provider)
	case c.Address == "" && c != (Choices{Data: c.Data}):
		return preset{}, errors.New("give the judge's address with --address")
	case at >= 0:
		return presets[at], nil
	case c.Address != "" && (c.IMAP == "" || c.SMTP == ""):
		return preset{}, errors.New("name the mailbox's servers with --imap and --smtp, or its --provider: gmail, fastmail or microsoft")
	}
	return preset{}, nil
}

// Compose gives the text of a commented config that is to be saved at path, and what it says.
func Compose(path string, c Choices) ([]byte, *Config, error) {
	p, err := c.preset()
	if err != nil {
		return nil, nil, err
	}
	fill := struct {
		Choices
		Advice, PasswordFile, Authority, TokenFile string
		PerMinute                                  int
	}{Choices: c, Advice: p.advice, PerMinute: p.perMinute}
	fill.IMAP, fill.SMTP = cmp.Or(c.IMAP, p.imap), cmp.Or(c.SMTP, p.smtp)
	switch usesOAuth := slices.Contains(p.names, microsoft); {
	case usesOAuth && c.ClientID == "":
		return nil, nil, errors.New("a Microsoft 365 mailbox needs OAuth: register an application in Microsoft Entra, and give its ID with --client-id")
	case usesOAuth:
		fill.Authority = "https://login.microsoftonline.com/" + url.PathEscape(cmp.Or(c.Tenant, "organizations")) + "/oauth2/v2.0"
		fill.TokenFile = filepath.Join(c.Data, "oauth.token")
	case c.ClientID != "" || c.Tenant != "":
		return nil, nil, errors.New("--client-id and --tenant are for --provider microsoft")
	case c.Address != "":
		fill.PasswordFile = PasswordFile
	}
	var text bytes.Buffer
	if err := configTemplate.Execute(&text, fill); err != nil {
		return nil, nil, err
	}
	config, err := parse(path, text.Bytes())
	return text.Bytes(), config, err
}
