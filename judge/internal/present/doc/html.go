package doc

import (
	"fmt"
	"hash/crc32"
	"html"
	"strings"

	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/internal/wording"
)

// No style sets the colour of text or an opaque background. Tints are
// translucent and accents are mid-tones, so the mail follows its reader's light
// or dark theme, even in a client that drops style sheets.
const (
	pageStart = `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>%s</title></head>
<body style="margin:0;-webkit-text-size-adjust:100%%">
`
	pageEnd     = "</body></html>\n"
	columnStart = `<div style="max-width:1000px;margin:0 auto;padding:12px 12px 24px;overflow-wrap:anywhere;` +
		`font:16px/1.45 -apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;font-kerning:none">` + "\n"
	columnEnd = "</div>\n"

	accent       = "#2a9d8f"
	buttonColour = "#1b7a6f" // dark enough for white lettering
	tint         = "background:rgba(128,128,128,.13)"
	rule         = "1px solid rgba(128,128,128,.35)"
	serif        = "font-family:Georgia,'Times New Roman',serif"
	monospace    = "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace"
	listStart    = `<table role="presentation" cellpadding="2" cellspacing="0" style="font:inherit;color:inherit">` + "\n"
)

// Each tone has a shape as well as a colour.
var htmlMarks = [...]string{
	Neutral: `<td width="18" style="color:#888">•`,
	Good:    `<td width="18" style="color:#2e9e5b">✓`,
	Bad:     `<td width="18" style="color:#e5484d">✗`,
	Urgent:  `<td width="18" style="color:#d9820b">➜`,
}

type htmlPrinter struct {
	strings.Builder
	// stamp keeps this mail's pictures apart from others' in clients that cache by Content-ID.
	stamp    uint32
	pictures []Picture
}

// HTML prints the document as a fragment for Page, and lists the pictures that
// it shows. Their IDs follow from text, which is what Text gave.
func (d Document) HTML(text string) (fragment string, pictures []Picture) {
	p := htmlPrinter{stamp: crc32.ChecksumIEEE([]byte(text))}
	p.WriteString(columnStart)
	for _, b := range d {
		b.html(&p)
	}
	p.WriteString(columnEnd)
	return p.String(), p.pictures
}

// Page puts fragments of HTML in a whole page.
func Page(subject string, fragments ...string) string {
	return fmt.Sprintf(pageStart, escape(subject)) + strings.Join(fragments, "") + pageEnd
}

func escape(text string) string { return html.EscapeString(wording.Printable(text)) }

// element writes text, escaped, between two pieces of markup.
func (p *htmlPrinter) element(open, text, end string) {
	p.WriteString(open)
	p.WriteString(escape(text))
	p.WriteString(end)
}

// badge marks a power as the pictures do.
func (p *htmlPrinter) badge(b draw.Badge) {
	if b.Initials != "" {
		fmt.Fprintf(p, `<span aria-hidden="true" style="display:inline-block;width:22px;margin-right:6px;border-radius:11px;`+
			`font:bold 12px/22px Arial,sans-serif;text-align:center;vertical-align:2px;background:%s;color:%s">%s</span>`,
			b.Colour, b.Text, b.Initials)
	}
}

func (t Title) html(p *htmlPrinter) {
	p.element(`<h1 style="margin:8px 0 0;font-size:26px;line-height:1.2;`+serif+`">`, t.Main, "</h1>\n")
	p.element(`<p style="margin:2px 0 12px;opacity:.75">`, t.Sub, "</p>\n")
}

func (h Heading) html(p *htmlPrinter) {
	p.element(`<h2 style="margin:26px 0 8px;font-size:20px;`+serif+`;border-bottom:`+rule+`">`, string(h), "</h2>\n")
}

func (h Subheading) html(p *htmlPrinter) {
	p.WriteString(`<h3 style="margin:14px 0 2px;font-size:17px">`)
	p.badge(h.Badge)
	p.element("", h.Name, "</h3>\n")
}

func (t Paragraph) html(p *htmlPrinter) { p.element(`<p style="margin:10px 0">`, string(t), "</p>\n") }

func (t Aside) html(p *htmlPrinter) {
	p.element(`<p style="margin:8px 0;font-size:14px;opacity:.75">`, string(t), "</p>\n")
}

func (c Copyable) html(p *htmlPrinter) {
	p.WriteString(`<pre style="margin:10px 0;white-space:pre-wrap;font-size:15px;padding:10px 12px;border-radius:6px;` +
		monospace + ";" + tint + ";border:" + rule + `">`)
	for _, line := range c {
		p.element("\n", line, "") // a browser drops the break that follows <pre>
	}
	p.WriteString("</pre>\n")
}

func (l Panel) html(p *htmlPrinter) {
	p.WriteString(`<div style="margin:12px 0;padding:8px 10px;border-radius:6px;border-left:4px solid ` + accent + ";" + tint + `">`)
	List(l).html(p)
	p.WriteString("</div>\n")
}

func (b Buttons) html(p *htmlPrinter) {
	p.WriteString(`<p style="margin:12px 0 6px">`)
	look := "background:" + buttonColour + ";color:#fff"
	for _, button := range b {
		fmt.Fprintf(p, `<a href="%s" style="display:inline-block;margin:0 8px 8px 0;padding:10px 16px;border-radius:8px;border:2px solid %s;`+
			`font-weight:bold;text-decoration:none;%s">%s</a>`, escape(button.URL), buttonColour, look, escape(button.Label))
		look = "color:inherit"
	}
	p.WriteString("</p>\n")
}

func (l List) html(p *htmlPrinter) {
	p.WriteString(listStart)
	for _, it := range l {
		p.WriteString(`<tr valign="top">`)
		p.WriteString(htmlMarks[it.Tone])
		p.WriteString("</td><td>")
		if it.Term != "" {
			p.element("<b>", it.Term, "</b>&ensp;")
		}
		p.element("", unbroken(it.Says), "</td></tr>\n")
	}
	p.WriteString("</table>\n")
}

func (t Table) html(p *htmlPrinter) {
	p.WriteString(`<table width="100%" cellpadding="4" cellspacing="0" style="max-width:520px;font:inherit;color:inherit;text-align:right;white-space:nowrap">`)
	p.element(`<tr style="font-size:13px;opacity:.75"><th align="left" style="text-align:left">`, t.Head[0], "</th>")
	for i, name := range t.Head[1:] {
		p.element(`<th style="padding-left:10px;text-align:right">`, name, "</th>")
		if i == 0 && t.Barred {
			p.WriteString("<td></td>")
		}
	}
	p.WriteString("</tr>\n")
	for _, r := range t.Rows {
		r.html(p, t.Barred)
	}
	p.WriteString("</table>\n")
}

func (r Row) html(p *htmlPrinter, barred bool) {
	if r.Mine {
		p.WriteString(`<tr style="font-weight:bold;` + tint + `">`)
	} else {
		p.WriteString("<tr>")
	}
	p.WriteString(`<td align="left">`)
	p.badge(r.Badge)
	p.element("", r.Cells[0], "</td>")
	for i, cell := range r.Cells[1:] {
		p.element("<td>", cell, "</td>")
		if i == 0 && barred {
			fmt.Fprintf(p, `<td width="36%%"><div style="%s"><div style="width:%d%%;height:12px;box-shadow:inset 0 0 0 1px #888;background:%s"></div></div></td>`,
				tint, r.Bar, r.Badge.Colour)
		}
	}
	p.WriteString("</tr>\n")
}

func (pic Picture) html(p *htmlPrinter) {
	pic.ID = fmt.Sprintf("%s-%d-%08x", pic.Name, len(p.pictures)+1, p.stamp)
	p.pictures = append(p.pictures, pic)
	fmt.Fprintf(p, `<img src="cid:%s" alt="%s" width="%d" style="display:block;width:100%%;max-width:%[3]dpx;height:auto;margin:12px 0;border-radius:6px">`+"\n",
		pic.ID, escape(pic.Alt), pic.Width)
}
