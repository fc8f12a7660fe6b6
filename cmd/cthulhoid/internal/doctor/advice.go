package doctor

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-smtp"

	"cthulhoid/mail"
)

var protection = map[mail.Security]string{mail.TLS: "over TLS", mail.StartTLS: "over STARTTLS", mail.Clear: "on loopback with no TLS"}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// advise says which setting to look at. key is "imap" or "smtp".
func advise(err error, key string, account mail.Account) string {
	failed, _ := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, mail.ErrLogin) && account.OAuth != nil:
		return `Run "cthulhoid authorize" again, and check that the mailbox and the application may use ` + strings.ToUpper(key) + "."
	case errors.Is(err, mail.ErrLogin):
		return "Check user and the password. Most providers want an app password, and not the one for their web site."
	case is[*url.Error](err), is[*fs.PathError](err):
		return "Check oauth_token_url, and that the judge may write in the folder of oauth_refresh_token_file."
	case is[x509.HostnameError](err):
		return fmt.Sprintf("Set %s to a name that is on the server's certificate.", key)
	case is[x509.CertificateInvalidError](err):
		return "Check this machine's clock; if it is right, the server needs a new certificate."
	case is[*tls.CertificateVerificationError](err):
		return "If the server is your own, name its certificate or its authority's with ca_file."
	case is[tls.RecordHeaderError](err):
		return fmt.Sprintf(`That port does not start with TLS; try %s_security = "starttls".`, key)
	case is[*net.DNSError](err):
		return fmt.Sprintf("Check how %s is spelt, and that this machine can reach DNS.", key)
	case failed != nil && failed.Op == "dial":
		return fmt.Sprintf("Check the host and port in %s, and that no firewall blocks the way out.", key)
	case is[*imap.Error](err) && account.Folder != "":
		return "Check folder."
	case is[*smtp.SMTPError](err), is[*mail.Refusal](err), is[*mail.SendError](err):
		return "Check that the mailbox may send as address, and that its daily quota is not spent."
	}
	return fmt.Sprintf(`Check the port in %s; one that starts with TLS needs %[1]s_security = "tls".`, key)
}
