package state

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Change is the next state in the making, with the log of what made it.
type Change struct {
	State
	Log
	ownsOwners bool
}

// Change starts on a copy of s.
func (s *State) Change() *Change {
	c := &Change{State: *s}
	c.Units, c.Dislodged = slices.Clone(s.Units), slices.Clone(s.Dislodged)
	c.Secrets, c.Effects = slices.Clone(s.Secrets), slices.Clone(s.Effects)
	c.Standings = slices.Clone(s.Standings)
	return c
}

// Tell logs an event for an audience.
func (c *Change) Tell(told Audience, e view.Event) {
	if c.Events == nil {
		const usual = 12
		c.Events = make([]Event, 0, usual)
	}
	c.Events = append(c.Events, Event{e, told})
}

// Give makes a centre a power's, or Nobody's.
func (c *Change) Give(centre mapdata.ID, to board.Power) {
	if !c.ownsOwners {
		c.Owners, c.ownsOwners = slices.Clone(c.Owners), true
	}
	if from := c.Owners[centre]; from != board.Nobody {
		c.Standings[from].Centres--
	}
	c.Owners[centre] = to
	if to != board.Nobody {
		c.Standings[to].Centres++
	}
}

// Spend takes a spell from a power's list.
func (c *Change) Spend(p board.Power, spell board.Spell) {
	c.Standings[p].Spells = slices.DeleteFunc(slices.Clone(c.Standings[p].Spells), func(s board.Spell) bool { return s == spell })
}

// Appear shows u to everyone in this report (R11.2), and with it the truth about its centre.
func (c *Change) Appear(u *Unit) {
	u.Glimpse = Everyone
	c.Reveal(u.At.Province, Everyone)
}

// Reveal tells an audience who owns a centre, if that was a secret.
func (c *Change) Reveal(centre mapdata.ID, to Audience) {
	i := slices.IndexFunc(c.Secrets, func(s Secret) bool { return s.At == centre })
	if i < 0 {
		return
	}
	if learners := to &^ c.Secrets[i].Known; learners != 0 {
		c.Tell(learners, view.Event{What: view.Discovered, Power: c.Owners[centre], At: centre})
	}
	c.Secrets[i].Known |= to
	if to == Everyone {
		c.Secrets = slices.Delete(c.Secrets, i, i+1)
	}
}

// Settle puts the units in order once they have moved, and tells whoever sees
// one in a secret centre the truth about it (R11.4).
func (c *Change) Settle() {
	c.Sort()
	for i := 0; i < len(c.Units) && len(c.Secrets) > 0; i++ {
		c.Reveal(c.Units[i].At.Province, c.Seers(&c.Units[i]))
	}
}

// Remove takes a unit off the board, with the spells that go with it.
func (c *Change) Remove(id UnitID) {
	u := c.Unit(id)
	if u == nil {
		return
	}
	seen := c.Seers(u) == Everyone
	c.Units = slices.DeleteFunc(c.Units, func(u Unit) bool { return u.ID == id })
	c.Dislodged = slices.DeleteFunc(c.Dislodged, func(d Dislodged) bool { return d.ID == id })
	for i := len(c.Effects) - 1; i >= 0; i-- {
		switch e := &c.Effects[i]; {
		case e.Unit != id:
		case e.Spell == board.Mist && !seen:
			// Others go on hearing of it until its time is up, or they would learn of an unseen loss.
			e.Unit = 0
			c.Tell(Private(e.Power), view.Event{What: view.Ended, Power: e.Power, Spell: e.Spell})
		case e.Spell == board.Mist:
			c.Tell(Everyone, view.Event{What: view.Ended, Power: e.Power, Spell: e.Spell})
			fallthrough
		default:
			c.Effects = slices.Delete(c.Effects, i, i+1)
		}
	}
}

// Slay removes a unit that a spell has killed, and banishes it if it is a Great Old One (R13.5).
func (c *Change) Slay(id UnitID, how view.Happening, spell board.Spell) {
	const exile = 2 // years
	u := c.Unit(id)
	if u == nil {
		return
	}
	c.Appear(u)
	c.Tell(Everyone, view.Event{What: how, Unit: u.Ref(), Spell: spell})
	if u.Kind.Great() {
		c.Standings[u.Owner].Returns = uint16(c.Phase.Year + exile)
		c.Tell(Everyone, view.Event{What: view.Banished, Power: u.Owner, N: c.Phase.Year + exile})
	}
	c.Remove(id)
}
