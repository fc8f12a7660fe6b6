package config

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"cthulhoid/mail"
)

const (
	mailbox = `address = "judge@example.org"
imap = "imap.example.org:993"
smtp = "smtp.example.org:587"
`
	clean = mailbox + `password_file = "secret"
data = "games"
creators = ["gm@example.org", "@club.example.org"]
poll = "45s"
sends_per_minute = 30
`
)

// inFolder moves to a new folder that holds these files, given by name and text in turn.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		if err := errors.Join(os.MkdirAll(filepath.Dir(files[i]), 0o700), os.WriteFile(files[i], []byte(files[i+1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func unlocked(path string) (*Config, error) {
	c, err := Load(path)
	if err != nil {
		return nil, err
	}
	return c, c.Unlock()
}

func TestAConfigReadsTheSameHoweverItIsSaved(t *testing.T) {
	wide := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, mark).NewEncoder().String(text)
			return text
		}
	}
	want := &mail.Account{Address: "judge@example.org", Password: "Pass word", Poll: 45 * time.Second, PerMinute: 30,
		IMAP: mail.Server{Addr: "imap.example.org:993"}, SMTP: mail.Server{Addr: "smtp.example.org:587", Security: mail.StartTLS}}
	for name, save := range map[string]func(string) string{
		"clean":          func(text string) string { return text },
		"CRLF":           strings.NewReplacer("\n", "\r\n").Replace,
		"CR":             strings.NewReplacer("\n", "\r").Replace,
		"a BOM":          func(text string) string { return "\ufeff" + text },
		"UTF-16":         wide(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":       wide(unicode.BigEndian, unicode.IgnoreBOM),
		"no last break":  strings.TrimSpace,
		"empty lines":    strings.NewReplacer("\n", "\n\n \n").Replace,
		"stray spaces":   strings.NewReplacer("\n", " \t\n  ", ` = "`, `=" `, `:`, ` : `).Replace,
		"no-break space": strings.NewReplacer(" = ", "\u00a0=\u00a0").Replace,
		"other spelling": strings.NewReplacer("_", "-", "30", `"30"`, `["`, `"`, `", "@`, ", ", `"]`, `"`, ":993", "").Replace,
		"upper case": func(text string) string {
			return strings.NewReplacer("SECRET", "secret", "GAMES", "games", "PASS WORD", "Pass word").Replace(strings.ToUpper(text))
		},
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, "etc/c.toml", save(clean), "etc/secret", save("Pass word\n"))
			c, err := unlocked("etc/c.toml")
			if err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(c.Account, want) || c.Data != filepath.Join("etc", "games") || fmt.Sprint(c.Creators) != "[gm@example.org @club.example.org]" {
				t.Errorf("got %+v with %+v", c, c.Account)
			}
		})
	}
}

func TestAFaultIsNamedAndNoSecretShown(t *testing.T) {
	const oauth = mailbox + "oauth_client_id = 'app'\noauth_refresh_token = 'hunter2'\n"
	for text, cause := range map[string]string{
		mailbox + "password = hunter2":                      "line 4: write each setting as",
		mailbox + "password = “hunter2”":                    "line 4: the quotation marks are curly",
		mailbox + `password = "hunter2\x"`:                  "single quotes",
		mailbox + "password = 2":                            "password should be text",
		mailbox + "pasword = 'hunter2'":                     `"pasword" is not a setting; did you mean password?`,
		mailbox:                                             "password is missing",
		mailbox + "password_env = 'hunter2'":                "that password_env names is not set",
		mailbox + "password_file = 'absent'":                "password_file: open absent",
		mailbox + "password_file = 'empty'":                 "empty is empty",
		mailbox + "password_file = 'c.toml'":                "should hold one line",
		clean + "password = 'hunter2'":                      "more than one way",
		clean + "DATA = 'other'":                            "data is set twice",
		clean + "data = 'other'":                            "already defined",
		clean + "[imap2]\nhost = 'x'":                       "no sections",
		clean + "imap_security = 'none'":                    "only on loopback",
		clean + "smtp_security = 'yes'":                     `should be "tls", "starttls" or "none"`,
		clean + "web_url = 'https://judge.example.org'":     "web_listen is missing",
		clean + "web_listen = '127.0.0.1:8025'":             "web_url is missing",
		clean + "web_url = 'judge.example.org/play'":        "with no path",
		"web_url = 'https://judge.example.org'":             "needs a real mailbox",
		clean + "timeout = 30":                              `a time such as "30s"`,
		clean + "ca_file = 'secret'":                        "no PEM certificate",
		"password = 'hunter2'":                              "address is missing",
		"address = 'Judge <judge@example.org>'":             "should be bare",
		"imap = 'imaps://judge:hunter2@example.org'":        "imap should be a host and a port",
		"smtp = 'example.org:70000'":                        "smtp should be a host and a port",
		"creators = ['a@b@c']":                              "neither an address nor",
		"creators = [1]":                                    "should be a list",
		"sends_per_minute = -1":                             "0 or more",
		oauth:                                               "oauth_token_url is missing",
		oauth + "oauth_token_url = 'http://example.org/t'":  "should start with https://",
		oauth + "password = 'hunter2'":                      "cannot be used together",
		strings.Repeat("#", largestFile+1):                  "the limit is 256 KB",
		"creators = " + strings.Repeat("[", largestFile-20): "line 1",
	} {
		inFolder(t, "c.toml", text, "secret", "hunter2", "empty", "\n")
		if _, err := unlocked("c.toml"); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "c.toml") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestAPasswordMayComeFromTheEnvironment(t *testing.T) {
	t.Setenv("JUDGE_PASSWORD", "hunter2")
	inFolder(t, "c.toml", mailbox+"password_env = 'JUDGE_PASSWORD'")
	if c, err := unlocked("c.toml"); err != nil || c.Account.Password != "hunter2" {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestASecretThatAllCanReadIsNoticed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no such mode")
	}
	inFolder(t, "c.toml", clean, "secret", "hunter2")
	c, err := Load("c.toml")
	if err != nil {
		t.Fatal(err)
	}
	before := c.Exposed()
	if err := errors.Join(os.Chmod("secret", 0o644), os.Chmod("c.toml", 0o644)); err != nil || before != nil || fmt.Sprint(c.Exposed()) != "[secret]" {
		t.Errorf("got %q and then %q, %v", before, c.Exposed(), err)
	}
}

func TestEachPresetGivesASoundConfig(t *testing.T) {
	for choices, want := range map[Choices]string{
		{Address: "judge@example.org", Provider: "Gmail"}:                          "{imap.gmail.com:993 0} {smtp.gmail.com:465 0} 60 false",
		{Address: "judge@example.org", Provider: "fastmail"}:                       "{imap.fastmail.com:993 0} {smtp.fastmail.com:465 0} 60 false",
		{Address: "judge@example.org", Provider: "Microsoft 365", ClientID: "app"}: "{outlook.office365.com:993 0} {smtp.office365.com:587 1} 28 true",
		{Address: "judge@example.org", IMAP: "example.org:143", SMTP: "[::1]:465"}: "{example.org:143 1} {[::1]:465 0} 0 false",
		{Address: "judge@example.org"}:                                             "name the mailbox's servers",
		{Address: "judge@example.org", Provider: "pigeon"}:                         `no preset "pigeon"`,
		{Address: "judge@example.org", Provider: "microsoft"}:                      "--client-id",
		{Address: "judge@example.org", Provider: "gmail", Tenant: "example.org"}:   "are for --provider microsoft",
		{Provider: "gmail"}: "--address",
	} {
		_, c, err := Compose("c.toml", choices)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(c.Account.IMAP, c.Account.SMTP, c.Account.PerMinute, c.Account.OAuth != nil)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v: got %s, want %s", choices, got, want)
		}
	}
}

func TestTheCommentedExamplesAreSettings(t *testing.T) {
	const odd = `C:\Games "one"`
	text, c, err := Compose("c.toml", Choices{Data: odd})
	if err != nil || c.Account != nil || c.Data != odd {
		t.Fatalf("got %+v, %v", c, err)
	}
	uncommented := regexp.MustCompile(`(?m)^# (\w+ = )`).ReplaceAllString(string(text), "$1")
	if c, err = parse("c.toml", []byte(strings.Replace(uncommented, "password_file", "#", 1))); err != nil || c.Account.Timeout != time.Minute {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestAuthorizingMakesATokenFileThatIsKeptFresh(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case r.URL.Path == "/device" && r.FormValue("scope") == "mail offline_access":
			fmt.Fprint(w, `{"device_code":"long","user_code":"ABCD","verification_uri":"page","interval":1,"expires_in":60}`)
		case r.FormValue("device_code") == "long" && r.FormValue("client_secret") == "hunter2":
			fmt.Fprint(w, `{"access_token":"access","refresh_token":"first"}`)
		default:
			w.WriteHeader(http.StatusBadRequest)
		}
	}))
	defer provider.Close()
	inFolder(t, "c.toml", mailbox+fmt.Sprintf(`oauth_client_id = "app"
oauth_client_secret = "hunter2"
oauth_token_url = "%s/token"
oauth_device_url = "%[1]s/device"
oauth_scopes = ["mail", "offline_access"]
oauth_refresh_token_file = "games/token"`, provider.URL))
	c, err := unlocked("c.toml")
	if err == nil || !strings.Contains(err.Error(), "cthulhoid authorize") {
		t.Fatalf("with no token yet, got %v", err)
	}
	var shown string
	if err := errors.Join(c.Authorize(t.Context(), func(page, code string) { shown = page + " " + code }), c.Unlock()); err != nil ||
		shown != "page ABCD" || c.Account.OAuth.RefreshToken != "first" {
		t.Fatalf("showed %q and got %q, %v", shown, c.Account.OAuth.RefreshToken, err)
	}
	if err := errors.Join(c.Account.OAuth.Rotated("second"), c.Unlock()); err != nil || c.Account.OAuth.RefreshToken != "second" || c.Exposed() != nil {
		t.Errorf("after a rotation, got %q, %v", c.Account.OAuth.RefreshToken, err)
	}
}
