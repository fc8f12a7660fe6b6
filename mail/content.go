package mail

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/mail/internal/parts"
	"cthulhoid/mail/internal/reply"
)

const (
	// maxHTML leaves room for pictures that are written into the page.
	maxHTML = 8 << 20
	// maxPasted of those become files, which is more than any table takes.
	maxPasted = 100
)

// pageStart shows HTML that is labelled as plain text.
var pageStart = regexp.MustCompile(`^(?i)\s*<(!doctype html|html)[\s>]`)

var errOpaque = errors.New("the message is wrapped in an S/MIME signature, so it cannot be read; send it again unsigned, or signed as clear text")

// A content sorts the parts of a message into its text and its files.
type content struct {
	language  reply.Language
	files     []*parts.Part
	forwarded bool
	// incidental holds the Content-IDs of pictures in quotes and signatures, and read the files that were taken as text.
	incidental map[string]bool
	read       []*parts.Part
	// encoded and markup count the text so far, so that many parts cannot add up to long work.
	encoded, markup int
}

func readContent(m *Message, root *parts.Part, language reply.Language) error {
	c := &content{language: language, incidental: map[string]bool{}}
	body, err := c.text(root)
	if err != nil {
		return err
	}
	written, err := body.Written()
	if err != nil {
		return err
	}
	// One command may be only the sign-on for orders that are attached.
	first := slices.IndexFunc(written.Lines, language.IsCommand)
	if !slices.ContainsFunc(written.Lines[first+1:], language.IsCommand) {
		if written, err = c.withAttachedText(written); err != nil {
			return err
		}
	}
	// Quoted-printable is for text, and is slow to undo if it is full of other bytes.
	for _, p := range c.files {
		if p.Encoding() == "quoted-printable" && !c.afford(len(p.Body)) {
			return reply.ErrLong
		}
	}
	m.Lines, m.Footer = written.Lines, written.Footer
	m.Quote, m.Echo = written.Quote, written.Echo
	m.Quoted, m.Forwarded = written.Quoted, written.Forwarded || c.forwarded
	for _, p := range c.files {
		m.Files = append(m.Files, File{Name: p.Name(), Type: p.Type, Data: p.Data(), Incidental: c.isIncidental(p)})
	}
	return nil
}

// incidentalTypes are what mail programs attach unasked. Outlook's winmail.dat holds the message itself.
var incidentalTypes = []string{
	"application/pgp-keys", "text/vcard", "text/x-vcard", "application/ms-tnef", "application/vnd.ms-tnef", "message/rfc822", "message/global",
}

func (c *content) isIncidental(p *parts.Part) bool {
	return c.incidental[strings.Trim(p.Header.Get("Content-Id"), "<> ")] || slices.Contains(c.read, p) ||
		slices.Contains(incidentalTypes, p.Type)
}

func (c *content) text(p *parts.Part) (*reply.Body, error) {
	body := &reply.Body{Language: c.language}
	switch p.Type {
	case "multipart/encrypted":
		return nil, reply.ErrEncrypted
	case "application/pkcs7-mime", "application/x-pkcs7-mime":
		if strings.EqualFold(p.Params["smime-type"], "signed-data") {
			return nil, errOpaque
		}
		return nil, reply.ErrEncrypted
	case "application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature":
		return body, nil
	case "message/rfc822", "message/global":
		c.forwarded, c.files = true, append(c.files, p)
		return body, nil
	case "multipart/alternative":
		return c.best(p.Children)
	case "text/plain", "text/html":
		if !p.Attached() {
			return body, c.add(body, p)
		}
	}
	if len(p.Children) == 0 {
		c.files = append(c.files, p)
	}
	for _, child := range p.Children {
		more, err := c.text(child)
		if err != nil {
			return nil, err
		}
		body.Add(more)
	}
	return body, nil
}

func (c *content) add(body *reply.Body, p *parts.Part) error {
	if p.Type == "text/html" || pageStart.Match(p.Body[:min(len(p.Body), 100)]) {
		if !c.afford(len(p.Body)) {
			return reply.ErrLong
		}
		page := reply.DetachPictures(p.Text(), c.detach)
		c.markup += len(page)
		if c.markup > reply.MaxSource {
			return reply.ErrLong
		}
		err := body.AddHTML(page)
		for id, own := range body.Pictures {
			c.incidental[id] = !own
		}
		return err
	}
	if !c.afford(len(p.Body) * (maxHTML / reply.MaxSource)) {
		return reply.ErrLong
	}
	flow := reply.Fixed
	switch flowed := strings.EqualFold(p.Params["format"], "flowed"); {
	case p.Attached():
		flow = reply.Unwrapped
	case flowed && strings.EqualFold(p.Params["delsp"], "yes"):
		flow = reply.FlowedDelete
	case flowed:
		flow = reply.Flowed
	}
	return body.AddPlain(p.Text(), flow)
}

// detach makes a file of a picture that was pasted into the page. It is incidental unless the page shows it as the sender's own.
func (c *content) detach(data string) (id string) {
	kind, encoded, found := strings.Cut(data, ";base64,")
	if !found || !strings.HasPrefix(kind, "image/") || len(c.files) >= maxPasted {
		return ""
	}
	id = fmt.Sprint("pasted-", len(c.files))
	file := &parts.Part{Type: parts.Token(kind), Body: []byte(encoded)}
	file.Header.Set("Content-Id", id)
	file.Header.Set("Content-Transfer-Encoding", "base64")
	c.files, c.incidental[id] = append(c.files, file), true
	return id
}

func (c *content) afford(size int) bool {
	if c.encoded+size > maxHTML {
		return false
	}
	c.encoded += size
	return true
}

// best prefers HTML, which keeps the sender's line breaks and marks quotes. The
// plain part serves where the HTML is too long, empty, or all one line.
func (c *content) best(alternatives []*parts.Part) (*reply.Body, error) {
	best := &reply.Body{Language: c.language}
	var failure error
	for _, kind := range []string{"text/html", "text/plain"} {
		at := slices.IndexFunc(alternatives, func(p *parts.Part) bool { return p.Find(kind) != nil })
		if at < 0 || best.Len() > 1 {
			continue
		}
		body, err := c.text(alternatives[at])
		if err != nil {
			failure = err
		} else if best.Len() == 0 || body.Len() > 1 && body.SameWords(best) {
			best = body
		}
		alternatives = slices.Delete(slices.Clone(alternatives), at, at+1)
	}
	if best.Len() == 0 && failure != nil {
		return nil, failure
	}
	return best, nil
}

// withAttachedText serves "my moves are in the file". Other files stay files.
func (c *content) withAttachedText(written reply.Written) (reply.Written, error) {
	for _, p := range c.files {
		extension := strings.ToLower(path.Ext(p.Name()))
		if extension != ".txt" && (extension != "" || p.Type != "text/plain") {
			continue
		}
		body := &reply.Body{Language: c.language}
		if err := c.add(body, p); err != nil {
			return written, err
		}
		file, err := body.Written()
		if err != nil {
			return written, err
		}
		if slices.ContainsFunc(file.Lines, c.language.IsCommand) {
			written.Lines, written.Footer = append(written.Lines, file.Lines...), file.Footer
			c.read = append(c.read, p)
		}
		if !written.WithinLimits() {
			return written, reply.ErrLong
		}
	}
	return written, nil
}
