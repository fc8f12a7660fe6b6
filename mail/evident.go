package mail

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"strings"

	"cthulhoid/mail/internal/parts"
)

// Some providers never sign the fields that say how a body is read, and other
// values could make quoted text act. So the signed body must bear them out.

// largestEvident bounds the search of a body with no parts. A larger one has too much text to be read.
const largestEvident = 4 << 20

var (
	escape    = regexp.MustCompile(`=(?:[0-9A-Fa-f]{2}|[ \t]*\r?\n|$)`)
	softBreak = regexp.MustCompile(`[^\r\n]{60}=\r?\n`)
	// lineEscape is a line break within a line, with which a quoted rival could start a line of the sender's.
	lineEscape = regexp.MustCompile(`(?i)=0[AD][^=\r\n]`)

	preamble     = regexp.MustCompile(`^(?i:this (is an?|message is) [^\n]{0,40}\b(mime|multi-?part)\b)`)
	opensHTML    = regexp.MustCompile(`^\s*<[A-Za-z!?]`)
	closesHTML   = regexp.MustCompile(`(?i)</(html|body|div|p|blockquote|span|table|pre)>`)
	extendsASCII = regexp.MustCompile(`^(?i:|utf-?8|us-ascii|iso-8859-\d+|windows-125\d|koi8-[ru]|gb(k|2312|18030)|big5|euc-(jp|kr)|shift_jis|iso-2022-jp)$`)
)

func evidentEncoding(p *parts.Part) bool {
	if strings.HasPrefix(p.Type, "multipart/") && parts.FirstBoundary(p.Body) != "" {
		return true // its parts have fields of their own, inside the body
	}
	if len(p.Body) > largestEvident {
		return false
	}
	// Quoted-printable has no "=" but in an escape.
	printable := !bytes.Contains(escape.ReplaceAll(p.Body, nil), []byte("="))
	switch p.Encoding() {
	case "base64":
		_, err := base64.StdEncoding.AppendDecode(nil, bytes.TrimSpace(p.Body))
		return err == nil
	case "quoted-printable":
		return printable && !lineEscape.Match(p.Body)
	}
	return !printable || !softBreak.Match(p.Body)
}

// evidentType takes a part as its header describes it, with no children.
func evidentType(p *parts.Part) bool {
	const longestPreamble = 400
	if boundary := parts.FirstBoundary(p.Body); boundary != "" {
		above, _, _ := bytes.Cut(p.Body, []byte("--"+boundary))
		above = bytes.TrimSpace(above)
		return strings.HasPrefix(p.Type, "multipart/") && p.Params["boundary"] == boundary &&
			(len(above) == 0 || len(above) < longestPreamble && preamble.Match(above))
	}
	if len(p.Body) > largestEvident || !extendsASCII.MatchString(p.Params["charset"]) {
		return false
	}
	if p.Type == "text/html" {
		return opensHTML.Match(p.Data())
	}
	return (p.Type == "" || p.Type == "text/plain") && !closesHTML.Match(p.Data())
}
