// Package mail lets a program hold a conversation through an ordinary mailbox.
// It knows nothing of any game.
//
// An [Inbox] fetches raw messages over IMAP. [Read] finds what the sender of one
// wrote, and [Verify] checks by DKIM that it came from them. A [Draft] becomes a
// raw message, which a [Sender] sends over SMTP. Package postoffice is a mail
// server to try all this against.
package mail
