package reply

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

const (
	maxTokens    = 100_000
	longestToken = 2 * maxBytes
	maxNesting   = 256
)

// A scope is what an element means for the text in it. Elements inherit it.
type scope struct {
	tag                            string
	hidden, quoted, cited, literal bool
	// signed marks a signature whose words are left to the rules for plain text.
	signed bool
	// row is the number of the table row that the text is in, or 0.
	row int
}

// A page turns HTML into lines. It uses the tokenizer, since building a tree
// takes quadratic time on some markup.
type page struct {
	open  []scope
	lines []line
	text  strings.Builder
	from  scope // of the first word in text
	size  int
	rows  int
	// tokens counts attributes and classes too, which cost as much as tags.
	tokens int
	// broken holds a break between blocks in a cell, until more text in that cell needs it.
	broken, cellEmpty bool
	// history says that the rest of the page is an older mail.
	history  bool
	pictures []picture
}

// AddHTML appends the text of an HTML part.
func (b *Body) AddHTML(source string) error {
	p := page{open: []scope{{}}}
	tokens := html.NewTokenizer(strings.NewReader(source))
	tokens.SetMaxBuf(longestToken)
	written := -1 // how many lines stand above the history
	for ; p.tokens <= maxTokens && p.size <= MaxSource && len(p.lines) < maxSourceLines; p.tokens++ {
		if p.history && written < 0 {
			p.endLine(false)
			written = len(p.lines)
			p.lines = append(p.lines, line{history: true})
		}
		kind := tokens.Next()
		if kind == html.ErrorToken {
			break
		}
		switch token := tokens.Token(); kind {
		case html.TextToken:
			p.write(token.Data)
		case html.StartTagToken, html.SelfClosingTagToken:
			p.start(token)
		case html.EndTagToken:
			p.end(token.Data)
		}
	}
	p.endLine(false)
	// Only what the sender wrote has to be read to its end.
	if written < 0 && !errors.Is(tokens.Err(), io.EOF) {
		return ErrLong
	}
	b.lines, b.Pictures = append(b.lines, p.lines...), p.ownPictures(b.Language)
	return nil
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	blockTags = wordSet(`address article aside blockquote body caption center dd details div dl dt fieldset figure footer
		form h1 h2 h3 h4 h5 h6 header li main nav ol p pre section table ul`)
	emptyTags  = wordSet(`area base br col embed hr img input link meta source track wbr`)
	hiddenTags = wordSet(`del iframe noembed noframes s script select strike style svg template title xml`)

	// The ids and classes by which mail programs mark their own additions.
	historyMarks = wordSet(`divrplyfwdmsg appendonsend olk_src_body_section mail-editor-reference-message-container
		ms-outlook-mobile-reference-message zwchr stopspelling isforwardcontent isreplycontent zmail_extra_hr`)
	quoteMarks = wordSet(`yahoo_quoted moz-forward-container quote zmail_extra tutanota_quote aolmail_quote
		replyblockquote x-apple-quoted original-content`)
	citeMarks      = wordSet(`gmail_attr moz-cite-prefix`)
	signatureMarks = wordSet(`gmail_signature gmail_signature_prefix moz-signature protonmail_signature_block`)

	// Outlook and Yahoo prefix the names in mail that they have handled.
	markPrefix   = regexp.MustCompile(`^(x_|ydp[0-9a-f]{6,8}|yiv\d+)+`)
	hiddenStyle  = regexp.MustCompile(`display:none|visibility:hidden|mso-hide:all|text-decoration(-line)?:[^;]*line-through`)
	indentStyle  = regexp.MustCompile(`margin|border(-\w+)?:(none|0)`)
	barStyle     = regexp.MustCompile(`border[^;]*(solid|dotted|dashed)`)
	literalStyle = regexp.MustCompile(`white-space(-collapse)?:(pre|break-spaces)`)
)

func (p *page) here() scope { return p.open[len(p.open)-1] }

func (p *page) start(token html.Token) {
	tag := token.Data
	if top := p.here().tag; top == tag && (tag == "p" || tag == "li") {
		p.end(tag)
	}
	s := p.scopeOf(token)
	if tag == "img" {
		p.notePicture(token, s)
	}
	switch {
	case s.hidden:
	case tag == "br":
		p.lineBreak()
	case tag == "hr":
		p.endLine(false)
	case tag == "tr":
		p.endLine(false)
		p.rows++
		s.row = p.rows
	case tag == "td", tag == "th":
		p.broken, p.cellEmpty = false, true
		p.write(" ")
	case blockTags[tag]:
		p.endBlock()
	}
	if !emptyTags[tag] && (token.Type == html.StartTagToken || !hiddenTags[tag]) && len(p.open) < maxNesting {
		p.open = append(p.open, s)
	} else if s.quoted && !p.here().quoted && !emptyTags[tag] {
		p.history = true // too deep to tell where this quote ends
	}
}

func (p *page) scopeOf(token html.Token) scope {
	s := p.here()
	s.tag = token.Data
	var style string
	cites := false
	p.tokens += len(token.Attr)
	for _, attr := range token.Attr {
		switch attr.Key {
		case "style":
			style = strings.ToLower(strings.Join(strings.Fields(attr.Val), ""))
		case "type", "cite":
			cites = true
		case "hidden":
			s.hidden = true
		case "id", "class", "name":
			for mark := range strings.FieldsSeq(strings.ToLower(attr.Val)) {
				cites = cites || strings.Contains(mark, "_quote")
				p.heed(markPrefix.ReplaceAllString(mark, ""), &s)
			}
		}
	}
	s.hidden = s.hidden || hiddenTags[s.tag] || hiddenStyle.MatchString(style)
	// An "indent" button makes a blockquote that has a margin, and no bar down its side.
	indented := !cites && indentStyle.MatchString(style) && !barStyle.MatchString(style)
	s.quoted = s.quoted || s.tag == "blockquote" && !indented
	s.literal = (s.literal || s.tag == "pre" || s.tag == "textarea" || literalStyle.MatchString(style)) &&
		!strings.Contains(style, "white-space:normal")
	return s
}

func (p *page) heed(mark string, s *scope) {
	p.tokens++
	p.history = p.history || historyMarks[mark] && !s.quoted
	s.quoted = s.quoted || quoteMarks[mark]
	s.cited = s.cited || citeMarks[mark]
	s.hidden = s.hidden || signatureMarks[mark]
	s.signed = s.signed || outlookSignatures[mark]
}

func (p *page) end(tag string) {
	for i := len(p.open) - 1; i > 0; i-- {
		if p.open[i].tag != tag {
			if p.open[i].tag == "blockquote" {
				return // a stray end tag in a quote does not end the quote
			}
			continue
		}
		switch {
		case p.open[i].hidden:
		case tag == "tr", tag == "table":
			p.endLine(false)
		case blockTags[tag]:
			p.endBlock()
		}
		p.open = p.open[:i]
		return
	}
}

func (p *page) write(text string) {
	s := p.here()
	if s.hidden {
		return
	}
	p.size += len(text)
	if p.size > MaxSource {
		return
	}
	if !s.literal {
		p.append(strings.ReplaceAll(text, "\n", " "), s)
		return
	}
	for piece := range strings.Lines(text) {
		words, ends := strings.CutSuffix(piece, "\n")
		p.append(words, s)
		if ends && len(p.lines) <= maxSourceLines {
			p.endLine(true)
		}
	}
}

func (p *page) append(text string, s scope) {
	text = visible(text)
	if strings.TrimSpace(text) == "" {
		if p.text.Len() > 0 {
			p.text.WriteString(text)
		}
		return
	}
	if p.broken || s.quoted != p.from.quoted {
		p.endLine(false)
	}
	if p.text.Len() == 0 {
		p.from = s
	}
	p.cellEmpty = false
	p.text.WriteString(text)
}

// endBlock ends a line, except at the edge of a cell: a table's row is one line.
func (p *page) endBlock() {
	if p.here().row == 0 {
		p.endLine(false)
	} else if !p.cellEmpty {
		p.broken = true
	}
}

func (p *page) lineBreak() {
	if p.here().row == 0 {
		p.endLine(true)
	} else {
		p.endBlock()
	}
}

func (p *page) endLine(evenEmpty bool) {
	p.broken = false
	if p.text.Len() == 0 {
		if !evenEmpty {
			return
		}
		p.from = p.here()
	}
	raw := p.text.String()
	text := strings.Join(strings.Fields(raw), " ")
	if text == "--" && strings.HasSuffix(raw, " ") {
		text = signatureMark
	}
	p.lines = append(p.lines, line{text: text, quoted: p.from.quoted || isQuoted(text), cited: p.from.cited, rigid: true})
	p.text.Reset()
}
