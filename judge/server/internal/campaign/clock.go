package campaign

import (
	"cmp"
	"slices"
	"time"

	"cthulhoid/judge/server/internal/hosted"
)

// reminderWait is how long a turn lasts before its reminder, and the most by which a called roll's comes before its deadline.
const reminderWait = 24 * time.Hour

// A turn is who was last told that they are to act in the fight or the chase.
type turn struct {
	Character string `json:"character"`
	// Remind is zero once they have been reminded.
	Remind time.Time `json:"remind,omitzero"`
}

// runner is the player of a sheet, or else the Keeper.
func (r roster) runner(name string) *member { return cmp.Or(r.owner(name), r.keeper()) }

// followTurn prompts whoever's turn has come. passed says that one has ended, even if the same character is next.
func (n *news) followTurn(passed bool) {
	k, up := n.camp, n.camp.table.Turn()
	switch {
	case up == "" || k.Closed:
		k.Turn = turn{}
	case up != k.Turn.Character || passed:
		k.Turn = turn{up, n.call.Now.Add(reminderWait).UTC()}
		n.prompt(k.Roster.runner(up), yourTurn)
	}
}

// timers are all the times at which something is due. Those that are zero are spent.
func (k *campaign) timers() []*time.Time {
	timers := []*time.Time{&k.Turn.Remind}
	for i := range k.Calls {
		timers = append(timers, &k.Calls[i].Due, &k.Calls[i].Remind)
	}
	return slices.DeleteFunc(timers, func(t *time.Time) bool { return t.IsZero() })
}

func (k *campaign) Due() (due time.Time) {
	for _, t := range k.timers() {
		if due.IsZero() || t.Before(due) {
			due = *t
		}
	}
	return due
}

func (k *campaign) Tick(c *hosted.Call) error {
	s := k.open(c, nil)
	overdue := func(called calledRoll) bool { return !called.Due.After(c.Now) }
	for at := slices.IndexFunc(k.Calls, overdue); at >= 0; at = slices.IndexFunc(k.Calls, overdue) {
		if err := s.answer(at, "", "at the deadline"); err != nil {
			return err
		}
	}
	remind := func(at *time.Time, character string) {
		if !at.IsZero() && !at.After(c.Now) {
			*at = time.Time{}
			s.news.prompt(k.Roster.runner(character), reminder)
		}
	}
	for i := range k.Calls {
		remind(&k.Calls[i].Remind, k.Calls[i].Character)
	}
	remind(&k.Turn.Remind, k.Turn.Character)
	return s.news.send()
}

func (k *campaign) GiveBack(_ *hosted.Call, from, until time.Time) error {
	for i, called := range k.Calls {
		start := slices.MaxFunc([]time.Time{from, called.Asked}, time.Time.Compare)
		if !until.After(start) {
			continue
		}
		for _, t := range []*time.Time{&k.Calls[i].Due, &k.Calls[i].Remind} {
			if t.After(from) {
				*t = t.Add(until.Sub(start))
			}
		}
	}
	return nil
}

func (k *campaign) SetBack(c *hosted.Call, by time.Duration) error {
	for _, t := range k.timers() {
		*t = t.Add(-by)
	}
	for i, called := range k.Calls {
		if called.Asked.After(c.Now) {
			k.Calls[i].Asked = c.Now
		}
	}
	return nil
}
