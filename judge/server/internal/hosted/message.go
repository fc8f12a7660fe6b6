package hosted

import "time"

// A Line is one line of what the sender wrote. Number counts from 1.
type Line struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
	// Footer marks a farewell or a legal notice, and all below it.
	Footer bool `json:"footer,omitempty"`
}

// A Verb is a way of entering a table.
type Verb string

// The ways of entering a table.
const (
	Join     Verb = "JOIN"
	Takeover Verb = "TAKEOVER"
	Observe  Verb = "OBSERVE"
)

// An Entry asks for a place at a table.
type Entry struct {
	Verb    Verb
	Address string
	// Words follow the password: JOIN's preferences, or TAKEOVER's power.
	Words []string
}

// A Message is what a member wrote under one sign-on.
type Message struct {
	From string
	// Roles are those of the sender's roles that this message has proved. A GM
	// who joined under another password proves one role with each.
	Roles Roles
	// RoutineOnly says that only a subject's tag has proved them. That is good for orders, press and look-ups.
	RoutineOnly bool
	// Secret, if set, reports whether text holds the sender's password. See CheckText.
	Secret func(text string) bool
	// Initial is the letter in "SIGNON Edemo", or 0.
	Initial rune
	// Entered says that CREATE or Enter has just signed the sender on.
	Entered bool
	// Received is when the mail server took the message, no later than Call.Now.
	Received time.Time
	// Lines include empty ones and stray prose, but no entering command, SIGNOFF,
	// SET PASSWORD, SET ADDRESS or look-up in another table.
	Lines []Line
	// Quote, unless it is nil, gives the commands and orders in the mail that the message quotes. They never act.
	Quote func() []string
	Files []File
	// FilesShared says that the mail has other sign-ons, for which the files may be meant.
	FilesShared bool
	// Thread is the mail from this table that the message replies to, if any.
	Thread Thread
	// PressBack says that Lines are free text in answer to press, and no commands.
	PressBack bool
}

// CheckText refuses press or story that holds its sender's password, since blotting it out would show it.
func (m Message) CheckText(text string) error {
	if m.Secret != nil && m.Secret(text) {
		return Mistake("this was not sent, since it holds your password. Send it again without that word")
	}
	return nil
}

// A Thread is what the service remembers of a letter or reply. Note comes back
// only from the address that the mail was sent to.
type Thread struct {
	Kind  MailKind
	Phase string
	Note  string
	Sent  time.Time
}

// A File is an attachment.
type File struct {
	Name string `json:"name"`
	Type string `json:"type"` // such as "text/plain"
	Data []byte `json:"data"`
	// Incidental marks a file that came with a message, but that its sender did not mean as one: a
	// picture in a quote or a signature, or text that has been read as the message's own lines.
	Incidental bool `json:"incidental,omitempty"`
	// Table and Record name a side record that holds the Data of a file to be sent, which is thus stored only once.
	Table  string `json:"table,omitempty"`
	Record string `json:"record,omitempty"`
	// ID is set for a picture that the HTML shows as cid:ID.
	ID string `json:"id,omitempty"`
}
