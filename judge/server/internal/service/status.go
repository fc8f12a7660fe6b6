package service

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/store"
)

// mostPutOffShown bounds the list of mails that a server has put off.
const mostPutOffShown = 20

// Trouble records how a task last went, for Status, and logs each change in that.
func (s *Service) Trouble(task string, err error) {
	if err == nil {
		if _, had := s.troubles.LoadAndDelete(task); had {
			s.log.Info("working again", "task", task)
		}
	} else if earlier, _ := s.troubles.Swap(task, err.Error()); earlier != err.Error() {
		s.log.Error("failing, and will be tried again", "task", task, "cause", err.Error())
	}
}

// Status writes the games, their deadlines and the mail queue.
func (s *Service) Status(w io.Writer, running bool) error {
	var text bytes.Buffer // a slow reader must not hold the transaction open
	err := s.view(func(c *change) error {
		s.describeJudge(&text, c.judge(), running)
		c.describeTables(&text)
		c.describeMail(&text)
		return nil
	})
	if err != nil {
		return err
	}
	_, err = text.WriteTo(w)
	return err
}

func when(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

func (s *Service) describeJudge(w io.Writer, judge store.Judge, running bool) {
	state := "not running"
	if running {
		state = "running"
	}
	fmt.Fprintf(w, "Judge %s: %s", s.Address(), state)
	if read := judge.LastRead; !read.IsZero() {
		fmt.Fprintf(w, "; mailbox last read %s", when(read))
	}
	fmt.Fprintln(w)
	troubles := map[string]any{}
	for task, cause := range s.troubles.Range {
		troubles[fmt.Sprint(task)] = cause
	}
	for _, task := range slices.Sorted(maps.Keys(troubles)) {
		fmt.Fprintf(w, "  FAILING to %s: %s\n", task, troubles[task])
	}
}

func (c *change) describeTables(w io.Writer) {
	names := slices.Collect(store.Tables.Keys(c.tx, ""))
	fmt.Fprintf(w, "\n%s\n", wording.Count(len(names), "game"))
	for _, name := range names {
		err := c.tx.Try(func(*store.Tx) error {
			t, err := c.tables.Peek(name)
			if err != nil {
				return err
			}
			fmt.Fprintf(w, "  %s: %s\n", name, t.Status())
			if t.Record.Aside != "" {
				fmt.Fprintf(w, "    SET ASIDE until its GM signs on: %s\n", t.Record.Aside)
			}
			if backlog, found := store.Awaited.Get(c.tx, name); found {
				fmt.Fprintf(w, "    its clock waits for %s, unsent since %s\n", wording.Count(backlog.Reports, "report"), when(backlog.Since))
			}
			return nil
		})
		if err != nil {
			fmt.Fprintf(w, "  %s: CANNOT BE READ: %v\n", name, err)
		}
	}
}

func (c *change) describeMail(w io.Writer) {
	var waiting int
	var putOff []string
	for key := range store.Outbox.Keys(c.tx, "") {
		waiting++
		if next, _, _ := Ticket(key).Parts(); !next.IsZero() && len(putOff) < mostPutOffShown {
			m, _ := store.Outbox.Get(c.tx, key)
			putOff = append(putOff, fmt.Sprintf("  to %s, put off until %s: %q\n", m.To, when(next), m.Trouble))
		}
	}
	fmt.Fprintf(w, "\nMail queue: %s to send", wording.Count(waiting, "mail"))
	if held := len(slices.Collect(store.Parked.Keys(c.tx, ""))); held > 0 {
		fmt.Fprintf(w, ", and %d held for addresses that have not confirmed", held)
	}
	fmt.Fprint(w, "\n", strings.Join(putOff, ""))
	for _, strike := range store.Strikes.All(c.tx, "") {
		if strike.Aside != "" {
			fmt.Fprintf(w, "  SET ASIDE %s, %s\n", when(strike.Last), strike.Aside)
		}
	}
}
