// Package docs holds the pages of the manual that the judge mails.
package docs

import (
	_ "embed"
	"strings"
)

//go:embed rules.md
var rules string

// Rules is the text of the rules of Cthulhoid Diplomacy.
func Rules() string { return rules }

// StandardRules is the part of [Rules] that applies to standard Diplomacy.
func StandardRules() string {
	const heading = "## R1 "
	_, rest, _ := strings.Cut(rules, heading)
	section, _, _ := strings.Cut(rest, "\n## ")
	return heading + section
}
