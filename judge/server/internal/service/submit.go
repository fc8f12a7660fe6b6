package service

import (
	"errors"
	"fmt"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/visit"
	"cthulhoid/judge/server/internal/store"
)

// A mail's text has the same limits.
const (
	longestSubmission = 256 << 10
	mostLines         = 2000
)

// A Submission is what somebody has said on the page.
type Submission struct {
	Session
	Text string
	// Phase is the one that the page showed, if it said.
	Phase string
	// ID, if set, makes it safe to send again.
	ID string
	// OneBlock refuses the text unless all between its first and last lines is free text.
	OneBlock bool
}

// An Answer is the reply that a mail would have had.
type Answer struct {
	Result   hosted.Result
	Text     string
	Problems []string
	Pictures [][]byte // PNG
	Files    []hosted.File
}

func refused(cause string) Answer {
	return Answer{Result: hosted.Refused, Text: "Nothing was done. " + cause + "\n", Problems: []string{cause}}
}

// Submit runs lines as a mail's, in one commit, under a session's sign-on. The
// reply is given back, and is not mailed.
func (s *Service) Submit(sub Submission) (Answer, error) {
	if len(sub.Text) > longestSubmission || strings.Count(sub.Text, "\n") > mostLines {
		return refused("A message may have at most 256 KB of text, in 2,000 lines."), nil
	}
	in, err := s.prepareSubmission(sub)
	if err != nil {
		return Answer{}, err
	}
	if n := in.LeavesBlock(); sub.OneBlock && n > 0 {
		return refused(fmt.Sprintf("Line %d would end the press, and be read as a command. Put it in other words.", n-1)), nil
	}
	var answer Answer
	var pictures []hosted.Picture
	err = s.updateShared(func(c *change) error {
		defer c.acquit(in.work)
		return c.attempt(in.work, func() (err error) {
			answer, pictures, err = c.submit(sub, in)
			return err
		})
	})
	switch {
	case errors.Is(err, errSeen):
		return Answer{Result: hosted.OK, Text: "This had been received already, and was not done again.\n"}, nil
	case errors.Is(err, ErrSignedOut):
		return Answer{}, err
	case err != nil:
		return Answer{}, in.withoutPasswords(err)
	}
	s.log.Info("page", "from", in.From, "game", sub.Table, "outcome", string(answer.Result))
	s.illustrate(&answer, pictures)
	return answer, nil
}

// prepareSubmission does all that is slow, before the transaction.
func (s *Service) prepareSubmission(sub Submission) (*Incoming, error) {
	in := &Incoming{work: "page " + s.digest.Of(sub.Token, sub.Text)}
	var lines []string
	for line := range strings.Lines(sub.Text) {
		lines = append(lines, wording.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", " ")))
	}
	err := store.Catch(func() error {
		in.Read(s.reader, lines, nil)
		return s.view(func(c *change) error {
			if in.From, _ = c.host.Codes.LiveToken(accounts.Session, sub.Table, sub.Token); in.From == "" {
				return ErrSignedOut
			}
			in.Thread = store.Thread{Key: "page", To: in.From, Table: sub.Table, Kind: hosted.FromPage, Phase: sub.Phase}
			in.FindPasswords(c.tables.Directory, c.tallies)
			return nil
		})
	})
	if err == nil {
		in.HashPasswords(s.keeper)
	}
	return in, err
}

func (c *change) submit(sub Submission, in *Incoming) (Answer, []hosted.Picture, error) {
	if c.judge().Restore != nil {
		return refused("The judge is catching up after a restore. Try again in a few minutes."), nil, nil
	}
	t, err := c.peek(sub.Table)
	if err != nil {
		return Answer{}, nil, err
	}
	reader := c.reader(t, sub.Token)
	if reader.Address == "" {
		return Answer{}, nil, ErrSignedOut
	}
	if sub.ID != "" {
		in.key = c.host.Codes.Digest.Of("seen on the page", in.From, sub.Table, sub.ID)
		if err := in.checkUnseen(c); err != nil {
			return Answer{}, nil, err
		}
	}
	in.Received, in.Vouched, in.Session = c.now, c.site.Office, reader.Roles
	said, err := visit.Run(c.host, &in.Message)
	if err != nil {
		return Answer{}, nil, err
	}
	result := said.Reply.Result()
	if sub.ID != "" && result != hosted.Refused {
		store.Seen.Put(c.tx, in.key, nil)
	}
	// A code proves that its holder reads the address's mail, which a session does not.
	if said.HasCode {
		c.mailAnswer(in, said)
		return Answer{Result: result, Text: "The answer holds a code, so it has gone to you by mail.\n"}, nil, nil
	}
	body := said.Body()
	return Answer{Result: result, Text: body.Text, Problems: said.Problems(), Files: body.Files}, body.Pictures, nil
}

// illustrate paints an answer's pictures. The lines have been committed, so a failure only loses the pictures.
func (s *Service) illustrate(answer *Answer, pictures []hosted.Picture) {
	painted, err := s.painters.paint(pictures, store.Catch)
	for _, picture := range painted {
		answer.Pictures = append(answer.Pictures, picture.Data)
	}
	if err != nil {
		s.log.Error("an answer goes without its pictures", "cause", err.Error())
		answer.Text += "\n(The judge could not draw the picture.)\n"
	}
}
