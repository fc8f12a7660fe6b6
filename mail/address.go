package mail

import (
	"fmt"
	"regexp"
	"strings"
)

// Mail programs turn a typed address into "a@example.org <mailto:a@example.org>".
var mailtoLink = regexp.MustCompile(`(?i) ?<mailto:[^>]*>`)

// ParseAddress reads one address as a person types it, perhaps with a name or a
// full stop, and spells it as [Message.From] would. An error is worded for them.
func ParseAddress(text string) (string, error) {
	text = strings.TrimSpace(mailtoLink.ReplaceAllString(text, ""))
	found := addresses(strings.TrimRight(text, ". "))
	if len(found) != 1 || !isAddress(found[0]) {
		return "", fmt.Errorf("%.60q is not a mail address; write it as name@example.org", text)
	}
	return found[0], nil
}

// Reaches reports whether mail to an address goes to a mailbox: they are the
// same, or the address adds "+tag" before the "@". Both are bare and in lower case.
func Reaches(address, mailbox string) bool {
	name, domain, _ := strings.Cut(mailbox, "@")
	return address == mailbox || strings.HasPrefix(address, name+"+") && strings.HasSuffix(address, "@"+domain)
}
