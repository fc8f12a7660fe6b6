package table

import "cmp"

// The states of a body or a vehicle.
const (
	OK          = "ok"
	Unconscious = "unconscious"
	Dying       = "dying"
	Dead        = "dead"
	Impaired    = "impaired"
	Undrivable  = "undrivable"
	Wrecked     = "wrecked"
)

var moods = []string{"confident", "secure", "calm", "worried", "insecure", "shaken", "haunted", "unstable", "delusional", "raving"}

// MaxSanity is the length of the Sanity track of 1-2-3 Cthulhu.
func (s Settings) MaxSanity() int { return len(moods) * s.SanityBoxes }

// StartingSanity is where Willpower puts a new character on the track (T1).
func (s Settings) StartingSanity(willpower int) int {
	if willpower >= 3 {
		return s.MaxSanity()
	}
	return s.MaxSanity() - 2*(3-max(willpower, 1))*s.SanityBoxes - 1
}

// Mood names the row of the last ticked box.
func (s Settings) Mood(sanity int) string {
	if sanity <= 0 {
		return "mad"
	}
	return moods[max(0, s.MaxSanity()-sanity-1)/s.SanityBoxes]
}

// WoundBoxes is the length of the Wound track: a creature's own, or else the table's. The sheet may be nil.
func (t *Table) WoundBoxes(s *Sheet) int { return cmp.Or(s.Get("Max Wounds"), t.Settings.WoundBoxes) }

// TrackState is the state of someone with so many boxes of their Wound track ticked (T2).
func (t *Table) TrackState(s *Sheet, wounds, temporary int) string {
	switch {
	case wounds < t.WoundBoxes(s):
		return OK
	case temporary > 0:
		return Unconscious
	}
	return Dying
}

// VehicleState is the state of a vehicle that is not wrecked.
func VehicleState(build, full int) string {
	switch {
	case build <= 0:
		return Undrivable
	case 2*build <= full:
		return Impaired
	}
	return OK
}

// State says how a sheet's owner is faring.
func (t *Table) State(s *Sheet) string {
	state := OK
	hp, hasHP := s.Lookup("HP")
	switch {
	case s.Values["Dead"] > 0:
		return Dead
	case s.System == OneTwoThree:
		state = t.TrackState(s, s.Get("Wounds"), s.Get("Temporary"))
	case s.Is("Wrecked"):
		return Wrecked
	case s.Kind == Vehicle:
		return VehicleState(s.Get("Build"), s.Get("Max Build"))
	case hasHP && hp == 0 && s.Is("Major"):
		state = Dying
	case hasHP && hp == 0, s.Is("Unconscious"):
		return Unconscious
	}
	if state == Dying && s.Is("Stable") {
		return Unconscious
	}
	return state
}

// Able reports whether a sheet's owner can act.
func (t *Table) Able(s *Sheet) bool { return t.State(s) == OK || t.State(s) == Impaired }

// Settle fills in what a sheet starts with, and holds its gauges to their ceilings.
func (t *Table) Settle(s *Sheet) {
	if s.System == OneTwoThree {
		if _, ok := s.Values["Sanity"]; !ok {
			s.Set("Sanity", t.Settings.StartingSanity(s.Get("Willpower")))
		}
		s.cap("Sanity", t.Settings.MaxSanity())
		s.cap("Wounds", t.WoundBoxes(s))
		s.cap("Temporary", s.Get("Wounds"))
		if s.Get("Wounds") < t.WoundBoxes(s) {
			s.Set("Stable", 0)
		}
		return
	}
	if s.Kind == Vehicle {
		s.Set("Max Build", s.Get("Max Build"))
		s.Set("Build", min(max(0, s.Get("Build")), s.Get("Max Build")))
		return
	}
	if _, ok := s.Lookup("Max HP"); !ok && s.Get("HP") > 0 {
		s.Set("Max HP", s.Get("HP"))
	}
	for _, gauge := range []string{"HP", "Sanity"} {
		if n, ok := s.Lookup(gauge); ok {
			s.Set(gauge, n)
		}
	}
	s.cap("HP", s.Get("Max HP"))
	s.cap("Sanity", 99-s.Get("Cthulhu Mythos"))
	if s.Get("HP") > 0 {
		s.Set("Stable", 0)
	}
	if s.Get("HP") == s.Get("Max HP") {
		s.Injuries, s.Treated, s.Pushable = nil, nil, nil
	}
}

func (s *Sheet) cap(name string, most int) {
	if s.Get(name) > most {
		s.Set(name, most)
	}
}
