package reply

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"
)

var outlookSignatures = wordSet(`signature _mailautosig ms-outlook-mobile-signature`)

// A picture is one that a page shows from another part of its message.
type picture struct {
	id string
	// line is how many lines stand above it.
	line int
	own  bool
}

func (p *page) notePicture(token html.Token, s scope) {
	for _, attr := range token.Attr {
		if link, found := strings.CutPrefix(attr.Val, "cid:"); found && attr.Key == "src" {
			if id, err := url.PathUnescape(link); err == nil {
				p.pictures = append(p.pictures, picture{id, len(p.lines), !s.hidden && !s.quoted && !s.signed && !p.history})
			}
		}
	}
}

// ownPictures also counts out those below a signature's dashes.
func (p *page) ownPictures(language Language) map[string]bool {
	if len(p.pictures) == 0 {
		return nil
	}
	signature := len(p.lines)
	for i, l := range p.lines {
		if l.history {
			break
		}
		switch text := strings.TrimSpace(l.text); {
		case text == "--":
			signature = min(signature, i)
		case i > signature && !l.quoted && language.IsCommand(text):
			signature = len(p.lines) // the dashes were part of a story
		}
	}
	own := map[string]bool{}
	for _, pic := range p.pictures {
		own[pic.id] = own[pic.id] || pic.own && pic.line <= signature
	}
	return own
}

// DetachPictures takes out the data that is written into a page. Each becomes
// a link to the Content-ID that detach gives it, from what follows "data:".
func DetachPictures(source string, detach func(data string) (id string)) string {
	var page strings.Builder
	for {
		before, after, found := strings.Cut(source, `="data:`)
		end := strings.IndexAny(after, `"<>`)
		switch {
		case !found || end < 0:
			return page.String() + source
		case after[end] == '"':
			page.WriteString(before + `="cid:` + detach(after[:end]))
			source = after[end:]
		default:
			page.WriteString(before + `="data:`)
			source = after
		}
	}
}
