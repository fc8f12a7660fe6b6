// Package guide teaches the game: its lessons, powers, spells, provinces and
// rulings, as documents that a beginner can play from. It knows only what is public.
package guide

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/mapdata"
)

// A Game is what a reader plays, which decides what they are taught.
type Game struct {
	Rules board.Rules
	Map   *mapdata.Map
}

// Usual is a variant on its own map, for a reader who is in no game.
func Usual(v board.Variant) Game {
	m, _ := mapdata.Builtin(v.MapName())
	rules := v.Rules()
	rules.Flight = 1 // as in a new game
	return Game{rules, m}
}

func (g Game) ruleset() ruleset.Set { return ruleset.Of(g.Rules) }

func (g Game) roster() board.Roster { return g.Rules.Variant.Roster(g.Map) }

// Pitch says what the game is, to someone who has never heard of it.
func (g Game) Pitch() string {
	what := fmt.Sprintf("Diplomacy is a game of alliances and betrayal for %d players, each leading a great power.", len(g.roster().Powers()))
	if g.ruleset().Monsters {
		what = "Cthulhoid Diplomacy is a game of alliances and betrayal for 7 players, each a Great Old One out to conquer the world with monsters and spells."
	}
	return what + " Every few days you bargain with the others by mail, and send secret orders for your units. " +
		"The judge plays everyone's orders at once, with no dice, and mails you a map of what happened. " + g.Goal()
}

// Goal says how the game is won.
func (g Game) Goal() string {
	goal := fmt.Sprintf("The first power to own %d of the %d supply centres wins.", g.Map.Victory(), len(g.Map.Centres()))
	if last := g.ruleset().LastYear; last != 0 {
		goal += fmt.Sprintf(" Failing that, the largest after %d does.", last)
	}
	return goal
}

// Course teaches the whole game, and then gives its rulings.
func (g Game) Course() doc.Document {
	title := "How to play Diplomacy"
	if g.ruleset().Monsters {
		title = "How to play Cthulhoid Diplomacy"
	}
	d := doc.Document{doc.Title{Main: title, Sub: "HELP and any heading sends that part alone. The numbered rulings at the end settle the fine points."}}
	for _, l := range g.lessons() {
		d.Add(g.teach(l)...)
	}
	if g.ruleset().Monsters {
		return append(d, allRulings()...)
	}
	d.Add(doc.Aside("Diplomacy is by Allan B. Calhamer."))
	return append(d, rulingsOf("R1")...)
}

// Help explains a rule, a power, a spell or a numbered ruling. It is nil for any other topic.
func (g Game) Help(topic string) doc.Document {
	if l, ok := findLesson(g.lessons(), topic); ok {
		return g.teach(l)
	}
	if p, ok := g.roster().Parse(topic); ok && p.Plays() {
		return g.power(p)
	}
	if spell, ok := board.ParseSpell(topic); ok && g.ruleset().Spells {
		return spellPage(spell.Lore())
	}
	return rulingsOf(strings.ToUpper(topic))
}

// Topics lists the lessons, by the names that Help takes.
func (g Game) Topics() []string {
	var topics []string
	for _, l := range g.lessons() {
		topics = append(topics, l.names[0])
	}
	return topics
}

func (g Game) lessons() []lesson {
	if g.ruleset().Monsters {
		return slices.Concat(basics, horrors, []lesson{otherMaps})
	}
	return slices.Concat(basics, []lesson{otherMaps})
}

func findLesson(lessons []lesson, topic string) (lesson, bool) {
	wanted := key(topic)
	for _, l := range lessons {
		if key(l.title) == wanted || slices.ContainsFunc(l.names, func(name string) bool { return key(name) == wanted }) {
			return l, true
		}
	}
	return lesson{}, false
}

// key makes "the High Seas" and "high-sea" the same.
func key(topic string) string {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, strings.TrimPrefix(strings.ToLower(topic), "the "))
	return strings.TrimSuffix(letters, "s")
}
