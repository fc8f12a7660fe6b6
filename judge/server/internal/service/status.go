package service

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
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

// A statusText is what Status writes, and counts the lines that a monitor should hear of.
type statusText struct {
	bytes.Buffer
	failures int
}

// failing writes a line that fails the check. Its first words are in capitals.
func (t *statusText) failing(format string, args ...any) {
	t.failures++
	t.line(format, args...)
}

func (t *statusText) line(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

// Status writes the games, their deadlines and the mail queue, and counts what is failing.
func (s *Service) Status(w io.Writer, running bool) (failures int, err error) {
	var text statusText // a slow reader must not hold the transaction open
	err = s.view(func(c *change) error {
		s.describeJudge(&text, c.judge(), running)
		c.describeRecovery(&text)
		c.describeTables(&text)
		c.describeMail(&text)
		return nil
	})
	if err != nil {
		return 0, err
	}
	_, err = text.WriteTo(w)
	return text.failures, err
}

func when(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

func (s *Service) describeJudge(w *statusText, judge store.Judge, running bool) {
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
		w.failing("  FAILING to %s: %s", task, troubles[task])
	}
}

func (c *change) describeTables(w *statusText) {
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
				w.failing("    SET ASIDE until its GM signs on: %s", t.Record.Aside)
			}
			if backlog, found := store.Awaited.Get(c.tx, name); found {
				fmt.Fprintf(w, "    its clock waits for %s, unsent since %s\n", wording.Count(backlog.Reports, "report"), when(backlog.Since))
			}
			return nil
		})
		if err != nil {
			w.failing("  %s: CANNOT BE READ: %v", name, err)
		}
	}
}

func (c *change) describeMail(w *statusText) {
	tickets := slices.Collect(store.Outbox.Keys(c.tx, ""))
	fmt.Fprintf(w, "\nMail queue: %s to send", wording.Count(len(tickets), "mail"))
	if held := len(slices.Collect(store.Parked.Keys(c.tx, ""))); held > 0 {
		fmt.Fprintf(w, ", and %d held for addresses that have not confirmed", held)
	}
	fmt.Fprintln(w)
	var putOff, blocked int
	for _, key := range tickets {
		next, _, _ := Ticket(key).Parts()
		if next.IsZero() {
			continue
		}
		m, _ := store.Outbox.Get(c.tx, key)
		if c.outbox.IsBlocked(m) {
			blocked++
		}
		if putOff < mostPutOffShown {
			putOff++
			fmt.Fprintf(w, "  to %s, put off until %s: %q\n", m.To, when(next), m.Trouble)
		}
	}
	if blocked > 0 {
		w.failing("  BLOCKED: %s failed because of the judge's own account, and will be sent again", wording.Count(blocked, "mail"))
	}
	for _, strike := range store.Strikes.All(c.tx, "") {
		// The record stays for good, so it fails the check only while it is news.
		if strike.Aside != "" && c.now.Sub(strike.Last) < 24*time.Hour {
			w.failing("  SET ASIDE %s, %s", when(strike.Last), strike.Aside)
		} else if strike.Aside != "" {
			fmt.Fprintf(w, "  SET ASIDE %s, %s\n", when(strike.Last), strike.Aside)
		}
	}
}
