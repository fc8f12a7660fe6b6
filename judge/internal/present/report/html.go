package report

import (
	"fmt"
	"html"
	"strings"

	"cthulhoid/judge/internal/present/draw"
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

	accent    = "#2a9d8f"
	tint      = "background:rgba(128,128,128,.13)"
	rule      = "1px solid rgba(128,128,128,.35)"
	serif     = "font-family:Georgia,'Times New Roman',serif"
	monospace = "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace"
	listStart = `<table role="presentation" cellpadding="2" cellspacing="0" style="font:inherit;color:inherit">` + "\n"
)

// Each tone has a shape as well as a colour.
var htmlMarks = [...]string{
	neutral: `<td width="18" style="color:#888">•`,
	good:    `<td width="18" style="color:#2e9e5b">✓`,
	bad:     `<td width="18" style="color:#e5484d">✗`,
	urgent:  `<td width="18" style="color:#d9820b">➜`,
}

type htmlPrinter struct {
	strings.Builder
	// stamp keeps this mail's pictures apart from others' in clients that cache by Content-ID.
	stamp    uint32
	pictures []Picture
}

func (d document) html(subject string, stamp uint32) (page string, pictures []Picture) {
	p := htmlPrinter{stamp: stamp}
	p.Grow(16 << 10)
	fmt.Fprintf(&p, pageStart, escape(subject))
	p.WriteString(columnStart)
	for _, b := range d {
		b.html(&p)
	}
	p.WriteString(columnEnd + pageEnd)
	return p.String(), p.pictures
}

func escape(text string) string { return html.EscapeString(printable(text)) }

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

func (t title) html(p *htmlPrinter) {
	p.element(`<h1 style="margin:8px 0 0;font-size:26px;line-height:1.2;`+serif+`">`, t.main, "</h1>\n")
	p.element(`<p style="margin:2px 0 12px;opacity:.75">`, t.sub, "</p>\n")
}

func (h heading) html(p *htmlPrinter) {
	p.element(`<h2 style="margin:26px 0 8px;font-size:20px;`+serif+`;border-bottom:`+rule+`">`, string(h), "</h2>\n")
}

func (h subheading) html(p *htmlPrinter) {
	p.WriteString(`<h3 style="margin:14px 0 2px;font-size:17px">`)
	p.badge(h.badge)
	p.element("", h.name, "</h3>\n")
}

func (t paragraph) html(p *htmlPrinter) { p.element(`<p style="margin:10px 0">`, string(t), "</p>\n") }

func (t aside) html(p *htmlPrinter) {
	p.element(`<p style="margin:8px 0;font-size:14px;opacity:.75">`, string(t), "</p>\n")
}

func (c copyable) html(p *htmlPrinter) {
	p.WriteString(`<pre style="margin:10px 0;white-space:pre-wrap;font-size:15px;padding:10px 12px;border-radius:6px;` +
		monospace + ";" + tint + ";border:" + rule + `">`)
	for _, line := range c {
		p.element("\n", line, "") // a browser drops the break that follows <pre>
	}
	p.WriteString("</pre>\n")
}

func (l panel) html(p *htmlPrinter) {
	p.WriteString(`<div style="margin:12px 0;padding:8px 10px;border-radius:6px;border-left:4px solid ` + accent + ";" + tint + `">`)
	list(l).html(p)
	p.WriteString("</div>\n")
}

func (l list) html(p *htmlPrinter) {
	p.WriteString(listStart)
	for _, it := range l {
		p.WriteString(`<tr valign="top">`)
		p.WriteString(htmlMarks[it.tone])
		p.WriteString("</td><td>")
		if it.term != "" {
			p.element("<b>", it.term, "</b>&ensp;")
		}
		p.element("", unbroken(it.says), "</td></tr>\n")
	}
	p.WriteString("</table>\n")
}

func (t table) html(p *htmlPrinter) {
	p.WriteString(`<table width="100%" cellpadding="4" cellspacing="0" style="max-width:520px;font:inherit;color:inherit;text-align:right;white-space:nowrap">`)
	p.element(`<tr style="font-size:13px;opacity:.75"><th align="left">`, t.head[0], "</th>")
	for i, name := range t.head[1:] {
		p.element("<th>", name, "</th>")
		if i == 0 && t.barred {
			p.WriteString("<td></td>")
		}
	}
	p.WriteString("</tr>\n")
	for _, r := range t.rows {
		r.html(p, t.barred)
	}
	p.WriteString("</table>\n")
}

func (r row) html(p *htmlPrinter, barred bool) {
	if r.mine {
		p.WriteString(`<tr style="font-weight:bold;` + tint + `">`)
	} else {
		p.WriteString("<tr>")
	}
	p.WriteString(`<td align="left">`)
	p.badge(r.badge)
	p.element("", r.cells[0], "</td>")
	for i, cell := range r.cells[1:] {
		p.element("<td>", cell, "</td>")
		if i == 0 && barred {
			fmt.Fprintf(p, `<td width="36%%"><div style="%s"><div style="width:%d%%;height:12px;box-shadow:inset 0 0 0 1px #888;background:%s"></div></div></td>`,
				tint, r.bar, r.badge.Colour)
		}
	}
	p.WriteString("</tr>\n")
}

func (pic picture) html(p *htmlPrinter) {
	id := fmt.Sprintf("map-%d-%08x", len(p.pictures)+1, p.stamp)
	p.pictures = append(p.pictures, Picture{ID: id, Alt: pic.alt, Scene: pic.scene})
	fmt.Fprintf(p, `<img src="cid:%s" alt="%s" width="%d" style="display:block;width:100%%;max-width:%[3]dpx;height:auto;margin:12px 0;border-radius:6px">`+"\n",
		id, escape(pic.alt), pic.width)
}
