// Package parts takes a MIME message apart, and saves what it can of a broken one.
//
// enmime decodes each part. The parts are cut here, since enmime has no limit on depth,
// copies the body byte by byte at each level, and loses the text under a wrong boundary.
package parts

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
)

const (
	maxDepth = 20
	maxParts = 500
)

var (
	errDeep = errors.New("the message's MIME parts are nested too deeply; the limit is 20 levels")
	errMany = errors.New("the message has too many MIME parts; the limit is 500")
)

// A Part is a message or one of its MIME parts. It shares the message's bytes.
type Part struct {
	Header textproto.Header
	// Type is in lower case, and text/plain if none was given.
	Type   string
	Params map[string]string
	// Body is still in its transfer encoding.
	Body []byte
	// Children are the parts of a multipart. An enclosed message is not opened.
	Children []*Part
}

// Parse gives the tree of parts under a header.
func Parse(header textproto.Header, body []byte) (*Part, error) {
	return parse(header, body, 0, &budget{parts: maxParts, headerBytes: maxHeader})
}

// A budget is what is left for all the parts of a message together.
type budget struct{ parts, headerBytes int }

func parse(header textproto.Header, body []byte, depth int, left *budget) (*Part, error) {
	field := header.Get("Content-Type")
	p := &Part{Header: header, Type: Token(field), Params: Parameters(field), Body: body}
	if !strings.Contains(p.Type, "/") {
		p.Type = "text/plain"
	}
	if !strings.HasPrefix(p.Type, "multipart/") {
		return p, nil
	}
	if depth == maxDepth {
		return nil, errDeep
	}
	sections := cut(body, p.Params["boundary"], left.parts)
	if len(sections) == 0 {
		sections = cut(body, FirstBoundary(body), left.parts)
	}
	if len(sections) == 0 {
		p.Type = "text/plain"
	}
	left.parts -= len(sections)
	if left.parts < 0 {
		return nil, errMany
	}
	for _, section := range sections {
		header, body, err := splitSection(section)
		if err != nil {
			return nil, err
		}
		left.headerBytes -= len(section) - len(body)
		if left.headerBytes < 0 {
			return nil, errLongHeader
		}
		child, err := parse(header, body, depth+1, left)
		if err != nil {
			return nil, err
		}
		if p.Type == "multipart/digest" && !header.Has("Content-Type") {
			child.Type = "message/rfc822"
		}
		p.Children = append(p.Children, child)
	}
	return p, nil
}

// splitSection allows for a part that has neither a header nor the empty line after one.
func splitSection(section []byte) (textproto.Header, []byte, error) {
	start := section[:min(len(section), 200)]
	if !bytes.HasPrefix(bytes.TrimLeft(start, "\r"), []byte("\n")) && !startsField(start) &&
		!bytes.Contains(bytes.ToLower(start), []byte("\ncontent-")) {
		return textproto.Header{}, section, nil
	}
	return Split(section)
}

// FirstBoundary gives the boundary that a body seems to use, whatever its header says.
func FirstBoundary(body []byte) string {
	var previous []byte
	for line := range bytes.Lines(body[:min(len(body), 2000)]) {
		if boundary, ok := bytes.CutPrefix(previous, []byte("--")); ok && bytes.HasPrefix(bytes.ToLower(line), []byte("content-")) {
			return string(bytes.TrimSpace(boundary))
		}
		previous = line
	}
	return ""
}

// cut gives what lies between boundaries, and stops once it has more than most.
// With no closing boundary, the last section runs to the end.
func cut(body []byte, boundary string, most int) [][]byte {
	if boundary == "" {
		return nil
	}
	var sections [][]byte
	mark, start := []byte("--"+boundary), -1
	for at := 0; len(sections) <= most; {
		found := bytes.Index(body[at:], mark)
		if found < 0 {
			break
		}
		found += at
		tail, rest, _ := bytes.Cut(body[found+len(mark):], []byte("\n"))
		at = len(body) - len(rest)
		tail = bytes.TrimSpace(tail)
		closes := string(tail) == "--"
		if found > 0 && body[found-1] != '\n' || len(tail) > 0 && !closes {
			continue
		}
		if start >= 0 {
			section := bytes.TrimSuffix(body[start:found], []byte("\n"))
			sections = append(sections, bytes.TrimSuffix(section, []byte("\r")))
		}
		if closes {
			return sections
		}
		start = at
	}
	if start >= 0 && start < len(body) {
		sections = append(sections, body[start:])
	}
	return sections
}

// Name is the part's file name, if it has one.
func (p *Part) Name() string {
	name := Words(cmp.Or(Parameters(p.Header.Get("Content-Disposition"))["filename"], p.Params["name"]))
	return name[strings.LastIndexAny(name, `/\`)+1:]
}

// Attached reports whether the part is a file, and no part of the message's text.
func (p *Part) Attached() bool {
	return p.Name() != "" || Token(p.Header.Get("Content-Disposition")) == "attachment"
}

// Find gives the first part, depth first, that has one of the types, or nil.
func (p *Part) Find(types ...string) *Part {
	if slices.Contains(types, p.Type) {
		return p
	}
	for _, child := range p.Children {
		if found := child.Find(types...); found != nil {
			return found
		}
	}
	return nil
}
