package hosted

import "encoding/json"

// A MailKind is the value of the X-Cthulhoid-Kind header.
type MailKind string

// The kinds of mail. Only the service sends a KindReply.
const (
	KindReply  MailKind = "reply"
	KindReport MailKind = "report"
	KindPress  MailKind = "press"
	KindNotice MailKind = "notice"
)

// A Letter is one mail to one reader, other than the reply to their message.
// Its headers and Message-ID tell nothing of who or what caused it.
type Letter struct {
	To      string
	Kind    MailKind
	Subject string
	// Phase goes into X-Cthulhoid-Phase, and comes back in Message.Thread.
	Phase string
	// Note is never sent, and comes back in Message.Thread.
	Note string
	// Invitation marks a short letter that may go to an address that has not
	// confirmed. Any other waits until it has.
	Invitation bool
	Body
}

// A Body is the words and pictures of a letter, or of one part of a reply.
type Body struct {
	Text string `json:"text"`
	// HTML is optional. It is a fragment, which the outbox puts in a page.
	HTML string `json:"html,omitempty"`
	// Pictures are shown by the HTML as cid:ID, or attached if there is none.
	Pictures []Picture `json:"pictures,omitempty"`
	Files    []File    `json:"files,omitempty"`
}

// A Picture is a frozen list of what to draw, painted when the mail is sent.
type Picture struct {
	ID string `json:"id"`
	// Scene is a draw.Scene as JSON.
	Scene json.RawMessage `json:"scene"`
	// Map names a built-in map. For any other, MapSource holds its file.
	Map       string `json:"map,omitempty"`
	MapSource []byte `json:"map_source,omitempty"`
}
