package prose_test

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

// In each layout NEW stands for what the sender wrote, OLD for other orders, and >OLD for those quoted.
const (
	newText = "SIGNON Edemo tentacle7\nF Lon - Nth\nF Edi - Nwg\nA Lvp - Yor"
	oldText = "SIGNON Edemo tentacle7\nF Lon - Eng\nF Edi - Nth\nA Lvp - Wal"
)

var plainLayouts = map[string]string{
	"Spanish Outlook":        "NEW\n\nDe: Judge <judge@localhost>\nEnviado el: lunes, 31 de diciembre de 2029 18:04\nPara: England\nAsunto: demo\n\nOLD",
	"German Outlook":         "NEW\n\n-----Ursprüngliche Nachricht-----\nVon: Judge\nGesendet: Montag, 31. Dezember 2029 18:04\nAn: England\n\nOLD",
	"Japanese Outlook":       "NEW\n________________________________\n差出人: Judge <judge@localhost>\n送信日時: 2029年12月31日 18:04\n宛先: England\n\nOLD",
	"an unlisted language":   "NEW\n\nSaatja: Judge <judge@localhost>\nSaadetud: 31. detsember 2029 18:04\nAdressaat: england@example.org\nTeema: demo\n\nOLD",
	"subject first":          "NEW\n\nSubject: demo\nDate: Mon, 31 Dec 2029 18:04\nFrom: judge@localhost\nTo: england@example.org\n\nOLD",
	"starred labels":         "NEW\n\n*From:* Judge <judge@localhost>\n*Sent:* 31 December 2029 18:04\n*To:* England\n\nOLD",
	"header with no gap":     "NEW\nFrom: Judge [mailto:judge@localhost]\nSent: Monday, December 31, 2029 6:04 PM\nTo: England\nSubject: demo\nOLD",
	"header of names only":   "NEW\n\nFrom: Judge\nSent: Monday\nTo: England\nSubject: demo\n\nOLD",
	"double-spaced header":   "NEW\n\nFrom: Judge <judge@localhost>\n\nSent: 31 December 2029 18:04\n\nTo: England\n\nOLD",
	"Samsung run together":   "NEW\nSent from my Galaxy\n-------- Original message --------From: Judge <judge@localhost> Date: 31/12/2029 18:04 To: england@example.org Subject: demo OLD",
	"AOL":                    "NEW\n\n-----Original Message-----\nFrom: Judge <judge@localhost>\nTo: england@example.org\n\nOLD",
	"Zoho":                   "NEW\n\n---- On Mon, 31 Dec 2029 18:04:00 +0000 Judge <judge@localhost> wrote ----\n\nOLD",
	"Zimbra":                 "NEW\n\n----- Mail original -----\nDe: \"Judge\" <judge@localhost>\nÀ: england@example.org\n\nOLD",
	"Notes":                  "NEW\n\n\nFrom:   judge@localhost\nTo:     england@example.org\nDate:   31/12/2029 18:04\nSubject:        demo\n\n\nOLD",
	"GroupWise":              "NEW\n\n>>> Judge <judge@localhost> 12/31/2029 6:04 PM >>>\nOLD",
	"QQ":                     "NEW\n\n------------------ 原始邮件 ------------------\n发件人: \"Judge\" <judge@localhost>;\n\nOLD",
	"Italian, unmarked":      "NEW\n\nIl giorno lun 31 dic 2029 alle ore 18:04 Judge <judge@localhost> ha scritto:\n\nOLD",
	"Dutch, unmarked":        "NEW\n\nOp ma 31 dec 2029 om 18:04 schreef Judge <judge@localhost>:\nOLD",
	"Russian, with no verb":  "NEW\n\nпн, 31 дек. 2029 г. в 18:04, Judge <judge@localhost>:\n\nOLD",
	"Chinese, unmarked":      "NEW\n\nJudge <judge@localhost> 于2029年12月31日周一 18:04写道：\n\nOLD",
	"wrapped and unmarked":   "NEW\n\nOn Mon, Dec 31, 2029 at 6:04 PM The Cthulhoid Judge <\njudge@localhost> wrote:\n\nOLD",
	"wrapped before wrote":   "NEW\nOn Mon, Dec 31, 2029 at 6:04 PM The Cthulhoid Judge <judge@localhost>\nwrote:\n\nOLD",
	"wrapped in three":       "NEW\n\nEl lun, 31 dic 2029 a las 18:04, The Judge (<\njudge@localhost>)\nescribió:\n\n>OLD",
	"a bare name, unmarked":  "NEW\n\nJudge wrote:\n\nOLD",
	"no year, unmarked":      "NEW\n\nOn Monday at 18:04, Judge wrote:\nOLD",
	"Yahoo on one line":      "NEW    On Monday, 31 December 2029 at 18:04:00 GMT, Judge <judge@localhost> wrote:  \n\nOLD",
	"bottom-posted, wrapped": "Am 31.12.29 um 18:04 schrieb Judge\n<judge@localhost>:\n>OLD\n\nNEW",
	"between two quotes":     "Judge wrote:\n>OLD\nNEW\n>OLD",
	"indented quote":         "NEW\n\n  > F Lon - Eng\n\t>> A Lvp - Wal",
	"quoted with bars":       "NEW\n\nJudge <judge@localhost> writes:\n| F Lon - Eng\n| A Lvp - Wal",
	"bars, bottom-posted":    "Judge <judge@localhost> writes:\n| F Lon - Eng\n| A Lvp - Wal\n\nNEW",
	"quoted with initials":   "Judge <judge@localhost> writes:\n\nJ> F Lon - Eng\nJ> A Lvp - Wal\n\nNEW",
	"signature":              "NEW\n\n-- \nOLD",
	"trimmed signature mark": "NEW\n--\nA. Player\nRESIGN",
	"rule above the orders":  "SIGNON Edemo tentacle7\n--\nF Lon - Nth\nF Edi - Nwg\nA Lvp - Yor",
	"Apple forward":          "NEW\n\nBegin forwarded message:\n\nFrom: france@example.org\n\nOLD",
	"German forward":         "NEW\n\n-------- Weitergeleitete Nachricht --------\nBetreff: demo\n\nOLD",
	"mutt forward":           "NEW\n\n----- Forwarded message from France <france@example.org> -----\n\nOLD\n\n----- End forwarded message -----",
	"clear-signed":           "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nNEW\n-----BEGIN PGP SIGNATURE-----\n\niHUEABYIAB0\n-----END PGP SIGNATURE-----",
	"prose that says wrote":  "France wrote to me on Monday, and I agree:\n\nNEW",
	"a letter's heading":     "From: England\nTo: France\nSubject: Belgium\n\nNEW",
	"prose that ends wrote":  "Here is what I wrote:\n\nNEW",
	"a legal notice":         "NEW\n\nCheers\nA. Player\n\nCONFIDENTIALITY NOTICE: This email is intended only for its recipient. Please\nremove it if you are not. Do not\npress any link in it.",
	"an antivirus footer":    "NEW\n\n---\nThis email has been checked for viruses by Example antivirus software.\nhttps://example.org/antivirus",
	"full-width letters":     "SIGNON Edemo tentacle7\nＦ Ｌｏｎ － Ｎｔｈ\nF Edi ‒ Nwg\nA Lvp ⇒ Yor",
	"line separators":        "SIGNON Edemo tentacle7\u2028F Lon - Nth\rF Edi - Nwg\u2029A Lvp - Yor",
}

var htmlLayouts = map[string]string{
	"Gmail, inside its quote": `<div class="gmail_quote"><div class="gmail_attr">On Mon, Dec 31, 2029 at 6:04 PM Judge &lt;judge@localhost&gt; wrote:</div>` +
		`<blockquote class="gmail_quote">OLD</blockquote><div>NEW</div></div>`,
	"Gmail forward":          `NEW<div class="gmail_quote"><div class="gmail_attr">---------- Forwarded message ---------<br>From: France</div><br>OLD</div>`,
	"Gmail signature":        `NEW<div class="gmail_signature">RESIGN</div>`,
	"Gmail's indent button":  `<blockquote style="margin:0 0 0 40px;border:none;padding:0px">NEW</blockquote>`,
	"Outlook, prefixed":      `NEW<hr><div id="x_divRplyFwdMsg">Judge</div><div>OLD</div>`,
	"Outlook for Mac":        `<p>NEW</p><div style="border-top:solid"><p><b>From: </b>Judge &lt;judge@localhost&gt;<br><b>Date: </b>Monday at 18:04</p></div><p>OLD</p>`,
	"Thunderbird, below":     `<div class="moz-cite-prefix">On 31/12/2029 18:04, Judge wrote:<br></div><blockquote type="cite"><pre>OLD</pre></blockquote><p>NEW</p>`,
	"Thunderbird forward":    `NEW<div class="moz-forward-container"><table><tr><th>Subject:</th><td>demo</td></tr></table>OLD</div>`,
	"Proton":                 `NEW<div class="protonmail_quote">On Monday, December 31st, 2029 at 18:04, Judge &lt;judge@localhost&gt; wrote:<blockquote>OLD</blockquote></div>`,
	"GMX":                    `NEW<div name="quote"><div>Gesendet: Montag</div><div name="quoted-content">OLD</div></div>`,
	"Yahoo, prefixed":        `NEW<div class="ydp12ab34cdyahoo_quoted">OLD</div>`,
	"nested quotes":          `<blockquote>one<blockquote>two</blockquote>OLD</blockquote>NEW`,
	"a stray end in a quote": `<div>NEW<blockquote></div>OLD</blockquote>`,
	"unseen text":            `<title>RESIGN</title><style>p{}</style><script>RESIGN</script><div style="display: none">OLD</div>NEW<!-- OLD -->`,
	"struck out":             `NEW<br><s>F Lon - Eng</s><br><span style="text-decoration: line-through">A Lvp - Wal</span>`,
	"a list":                 `<p>SIGNON Edemo tentacle7<ol><li>F Lon &ndash; Nth<li>F&nbsp;Edi -&gt; Nwg<li><b>A</b> L<i>vp</i> &#8594; Yor</ol>`,
	"a Word list": `<p>SIGNON Edemo tentacle7</p><p><![if !supportLists]><span>·<span>&nbsp;&nbsp;</span></span><![endif]>F Lon - Nth</p>` +
		`<p><![if !supportLists]><span>2.<span>&nbsp;</span></span><![endif]>F Edi - Nwg</p><p>A Lvp - Yor</p>`,
	"preformatted":    "<pre>" + newText + "</pre>",
	"pre-wrap":        `<div style="white-space: pre-wrap">` + newText + "</div>",
	"a layout table":  `<table><tr><td><div>SIGNON Edemo tentacle7</div><div>F Lon - Nth</div>F Edi - Nwg<br>A Lvp - Yor</td></tr></table>`,
	"upper-case tags": `<HTML><BODY><DIV>NEW</DIV><BLOCKQUOTE TYPE=CITE>OLD`,
}

func encoded(e encoding.Encoding, text string) string {
	data, _ := e.NewEncoder().Bytes([]byte(text))
	return "Content-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString(data)
}

func mimeLayouts() map[string]string {
	const mixed, alternative = "Content-Type: multipart/mixed; boundary=b\n\n--b\n", "Content-Type: multipart/alternative; boundary=b\n\n--b\n"
	const attached = "\n--b\nContent-Disposition: attachment; filename=moves.TXT\n"
	label := func(charset string) string { return "Content-Type: text/plain; charset=" + charset + "\n" }
	dashed := strings.ReplaceAll(newText, "-", "–")
	return map[string]string{
		"Windows-1252 as Latin-1": label("iso-8859-1") + encoded(charmap.Windows1252, dashed),
		"Windows-1252 as ASCII":   label("us-ascii") + encoded(charmap.Windows1252, dashed),
		"UTF-8 as Latin-1":        label("iso-8859-1") + encoded(unicode.UTF8, dashed),
		"UTF-8 with no label":     "\n" + dashed,
		"Windows-1251":            label("windows-1251") + encoded(charmap.Windows1251, "Привет\n"+dashed),
		"Mac Roman":               label("macintosh") + encoded(charmap.Macintosh, dashed),
		"ISO-2022-JP":             label("ISO-2022-JP") + encoded(japanese.ISO2022JP, strings.ReplaceAll(newText, "-", "→")),
		"GB2312":                  label("gb2312") + encoded(simplifiedchinese.GBK, strings.ReplaceAll(newText, "-", "→")),
		"UTF-7":                   label("utf-7") + "\nSIGNON Edemo tentacle7\nF Lon +IBM- Nth\nF Edi +AC0- Nwg\nA Lvp -+AD4 Yor",
		"UTF-16BE with no mark":   label("utf-16") + encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), dashed),
		"an unknown encoding":     "Content-Transfer-Encoding: 8-bit-ish\n\nNEW",
		"unpadded base64":         "Content-Transfer-Encoding: BASE64\n\n" + base64.RawStdEncoding.EncodeToString([]byte(newText+"\n\n")),
		"base64 with a footer":    encoded(unicode.UTF8, newText) + "\n\nScanned by the gateway.",
		"a bad escape":            "Content-Transfer-Encoding: quoted-printable\n\n1+1=two\n\nNEW=",
		"a repeated charset":      "Content-Type: text/html; charset=utf-8; charset=UTF-8\n\n" + strings.ReplaceAll(newText, "\n", "<br>"),
		"an unquoted boundary":    "Content-Type: multipart/mixed; boundary=--=_a=1\n\n----=_a=1\n\nNEW\n----=_a=1--",
		"a wrong boundary":        "Content-Type: multipart/mixed; boundary=x\n\n--b\nContent-Type: text/plain\n\nNEW\n--b--",
		"a multipart of no parts": "Content-Type: multipart/mixed; boundary=x\n\nNEW",
		"a malformed header line": "this line has no colon\nSubject: demo\n\nNEW",
		"no gap under the header": "Subject: demo\nNEW",
		"a preamble and epilogue": "Content-Type: multipart/mixed; boundary=b\n\nOLD\n--b\n\nNEW\n--b--\nOLD",
		"flowed with DelSp":       "Content-Type: text/plain; format=flowed; delsp=yes\n\nSIGNON Edemo tent \nacle7\nF Lon -  \nNth\nF Edi - Nwg\nA Lvp - Yor",
		"flowed, stray spaces":    "Content-Type: text/plain; format=flowed\n\nSIGNON Edemo tentacle7 \nF Lon - Nth \nF Edi - Nwg \nA Lvp - Yor \n>OLD",
		"text around a picture":   mixed + "\nSIGNON Edemo tentacle7\nF Lon - Nth\n--b\nContent-Type: image/png\n\nPNG\n--b\n\nF Edi - Nwg\nA Lvp - Yor\n--b--",
		"an attached message":     mixed + "\nNEW\n--b\nContent-Type: message/rfc822\n\nFrom: france@example.org\n\nOLD\n--b--",
		"an attached UTF-16 file": mixed + "\nSee the file." + attached + "Content-Type: application/octet-stream\n" +
			encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), dashed) + "\n--b--",
		"orders beside a file":  mixed + "\nNEW" + attached + "\nOLD\n--b--",
		"sign-on beside a file": mixed + "\nSIGNON Edemo tentacle7" + attached + "\nF Lon - Nth\nF Edi - Nwg\nA Lvp - Yor\n--b--",
		"a stub for plain text": alternative + "\nThis message needs HTML.\n--b\nContent-Type: text/html\n\n" + strings.ReplaceAll(newText, "\n", "<br>") + "\n--b--",
		"an empty HTML part":    alternative + "\nNEW\n--b\nContent-Type: text/html\n\n<div><br></div>\n--b--",
		"HTML with no breaks":   alternative + "\nNEW\n--b\nContent-Type: text/html\n\n<p>NEW</p>\n--b--",
		"HTML labelled as text": "Content-Type: text/plain\n\n<html><body>" + strings.ReplaceAll(newText, "\n", "<br>") + "</body></html>",
		"a person at Exchange":  "X-Auto-Response-Suppress: All\nAuto-Submitted: No (a person)\n\nNEW",
	}
}

func layouts() map[string][]byte {
	plain := strings.NewReplacer("NEW", newText, ">OLD", "> "+strings.ReplaceAll(oldText, "\n", "\n> "), "OLD", oldText)
	html := strings.NewReplacer("NEW", strings.ReplaceAll(newText, "\n", "<br>"), "OLD", strings.ReplaceAll(oldText, "\n", "<br>"))
	all := map[string][]byte{}
	add := func(name, rest string) {
		all[name] = []byte(strings.ReplaceAll("From: england@example.org\nTo: judge@localhost\n"+rest+"\n", "\n", "\r\n"))
	}
	for name, body := range plainLayouts {
		add("plain/"+name, "Content-Type: text/plain; charset=utf-8\n\n"+plain.Replace(body))
	}
	for name, body := range htmlLayouts {
		add("html/"+name, "Content-Type: text/html; charset=utf-8\n\n"+html.Replace(body))
	}
	for name, rest := range mimeLayouts() {
		add("mime/"+name, plain.Replace(rest))
	}
	return all
}

func TestOnlyWhatTheSenderWroteActs(t *testing.T) {
	for name, raw := range layouts() {
		m, err := reader.Mail().Read(raw)
		if err != nil || !slices.Equal(acting(m), meant) {
			t.Errorf("%s: read %q, with the footer %q, %v", name, m.Lines, m.Footer, err)
		}
	}
}
