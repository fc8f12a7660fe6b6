package demo

import (
	"context"
	"fmt"
	"strings"
	"time"

	"cthulhoid/mail"
)

// A client is one person's mail program. It knows nothing of the game.
type client struct {
	address string
	inbox   *mail.Inbox
	sender  *mail.Sender
	sent    int
}

func newClient(account mail.Account) *client {
	return &client{address: account.Address, inbox: mail.NewInbox(account), sender: mail.NewSender(account)}
}

func (c *client) close() {
	c.inbox.Close()
	c.sender.Close()
}

// send mails lines to the judge, in reply to a letter if there is one, and returns the message.
func (c *client) send(ctx context.Context, lines []string, inReplyTo *letter) ([]byte, error) {
	c.sent++
	draft := mail.Draft{
		From: c.address, To: judgeAddress, Date: time.Now(), ID: fmt.Sprintf("%d.%s", c.sent, c.address),
		Subject: "The game " + gameName, Text: strings.Join(lines, "\n") + "\n",
	}
	if inReplyTo != nil {
		draft.Subject, draft.InReplyTo, draft.References = "Re: "+inReplyTo.subject, inReplyTo.id, []string{inReplyTo.id}
	}
	raw, err := draft.Bytes()
	if err != nil {
		return nil, err
	}
	return raw, c.sender.Send(ctx, judgeAddress, raw)
}

// receive waits for the oldest message that it has not yet returned.
func (c *client) receive(ctx context.Context) ([]byte, error) {
	for ctx.Err() == nil {
		arrivals, err := c.inbox.Fetch(ctx, 1)
		if err != nil {
			return nil, err
		}
		if len(arrivals) > 0 {
			return arrivals[0].Raw, c.inbox.Mark(ctx, arrivals...)
		}
		if err := c.inbox.Wait(ctx); err != nil {
			return nil, err
		}
	}
	return nil, context.Cause(ctx)
}
