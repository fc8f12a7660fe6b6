package diplomacy

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/schedule"
)

const mostAbsences = 12

func (s *session) setPreference(st command.Statement) error {
	prefers, err := command.Powers(s.variant(), st.Args)
	if err != nil {
		return err
	}
	s.alterPerson(s.message.From, func(p *person) { p.Prefers = prefers })
	s.accept("SET PREFERENCE %s", choose(prefers == nil, "none", strings.Join(names(prefers), ", then ")))
	return nil
}

func (s *session) setZone(st command.Statement) error {
	zone, err := schedule.ParseZone(st.Args)
	if err != nil {
		return err
	}
	s.alterPerson(s.message.From, func(p *person) { p.Zone = zone.String() })
	s.accept("SET TIMEZONE %s: it is now %s", zone, report.When(s.call.Now, zone))
	if s.who&command.GM != 0 && s.Settings.Zone != zone.String() {
		s.Settings.Zone = zone.String()
		s.announceDeadline("the game's time zone", "The GM has set the game's time zone to %s.", zone)
	}
	return nil
}

func (s *session) setFormat(st command.Statement) error {
	format := strings.ToUpper(st.Args)
	if !slices.Contains([]string{"TEXT", "PLAIN", "PLAIN TEXT", "HTML"}, format) {
		return errors.New("write SET FORMAT TEXT or SET FORMAT HTML")
	}
	s.alterPerson(s.message.From, func(p *person) { p.TextOnly = format != "HTML" })
	s.accept("SET FORMAT %s", choose(format == "HTML", "HTML", "TEXT"))
	return nil
}

func (s *session) setAbsence(st command.Statement) error {
	address, now := s.message.From, s.call.Now
	if s.puppet != board.Nobody {
		if address = s.seat().Address; address == "" {
			return fmt.Errorf("%s has no player to be absent", s.puppet)
		}
	}
	if st.Off {
		s.alterPerson(address, func(p *person) { p.Absences = nil })
		s.change("SET NOABSENCE: a deadline that has already moved stays where it is")
		return nil
	}
	absence, err := schedule.Reader{Now: now, Zone: s.zone()}.Absence(st.Args)
	if err != nil {
		return err
	}
	absence.From = latest(absence.From, now)
	// One that has only just ended still counts, so that the limit cannot be dodged in pieces.
	recent := slices.DeleteFunc(slices.Clone(s.People[address].Absences), func(a schedule.Absence) bool { return now.Sub(a.Until) > 24*time.Hour })
	all, whole := schedule.Merge(recent, absence)
	limit := time.Duration(s.Settings.MaxAbsence)*24*time.Hour + time.Hour // daylight saving may add the hour
	switch {
	case whole.Until.Sub(whole.From) > limit && s.puppet == board.Nobody:
		return fmt.Errorf("that would be an absence from %s to %s, and the limit is %s; the GM can allow more",
			report.When(whole.From, s.zone()), report.When(whole.Until, s.zone()), wording.Count(s.Settings.MaxAbsence, "day"))
	case len(all) > mostAbsences:
		return fmt.Errorf("you may have %d absences at a time; SET NOABSENCE withdraws them", mostAbsences)
	}
	s.alterPerson(address, func(p *person) { p.Absences = all })
	s.change("SET ABSENCE: no deadline will fall from %s to %s", report.When(whole.From, s.zone()), report.When(whole.Until, s.zone()))
	if s.Stage == playing && s.Clock.Deadline.After(now) && absence.Until.After(s.Clock.Deadline) && !absence.From.After(s.Clock.Deadline) &&
		s.postpone(s.avoidAbsences(s.Clock.Deadline)) {
		s.announceDeadline("the deadline has moved", "A player will be away, so the deadline has moved.")
	}
	return nil
}
