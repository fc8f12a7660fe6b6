// Package help answers HELP from the manual's page, so that the two cannot disagree.
package help

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cthulhoid/docs"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// Rules are the package's commands.
var Rules = play.Rules{"HELP": {Plan: planHelp}}

// A topic is one third-level section of the page, or one ruling.
type topic struct {
	chapter string
	names   []string
	body    string
}

const rulings = "Rulings"

var (
	cited = regexp.MustCompile(`\(([TC]\d+)\)`)

	// synonyms lead from a rule's everyday name to the command that plays it.
	synonyms = map[string]string{
		"sanity": "SAN", "insanity": "SAN", "madness": "BOUT", "coping": "BOUT", "melee": "ATTACK", "firearms": "SHOOT",
		"wounds": "DAMAGE", "healing": "HEAL", "initiative": "COMBAT", "sheets": "NEW", "character": "NEW",
		"experience": "IMPROVE", "development": "IMPROVE", "pushing": "CHECK", "opposed": "CHECK", "teamwork": "CHECK",
		"pool": "CHECK", "luck": "SET", "settings": "SET", "verify": "Fair dice", "seed": "Fair dice", "reveal": "Fair dice",
		"tomes": "Magic", "spells": "Magic", "finances": "Magic", "backstory": "Magic", "phobias": "Magic", "manias": "Magic",
	}
)

var topics = sync.OnceValue(func() (all []topic) {
	for _, part := range strings.Split(strings.ReplaceAll(docs.RPG(), "\r", ""), "\n## ")[1:] {
		chapter, text, _ := strings.Cut(part, "\n")
		opens, closes := "\n### ", "\n"
		if chapter == rulings {
			opens, closes = "\n- **", "** "
		}
		for _, section := range strings.Split(text, opens)[1:] {
			heading, body, _ := strings.Cut(section, closes)
			all = append(all, topic{chapter, strings.Split(heading, ", "), plain(body)})
		}
	}
	return all
})

// plain turns Markdown into text, with a line for each paragraph, form and example.
func plain(markdown string) string {
	var paragraphs []string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(markdown), "\n\n") {
		switch {
		case strings.HasPrefix(paragraph, "```"):
			paragraph = strings.NewReplacer("```rpg", "Example:", "\n```", "", "\n> ", "\n  ").Replace(paragraph)
		case strings.HasPrefix(paragraph, "- "):
			paragraph = strings.ReplaceAll(paragraph, "\n  ", " ")
		case paragraph[0] == '`' && strings.HasSuffix(paragraph, "`"):
		default:
			paragraph = strings.Join(strings.Fields(paragraph), " ")
		}
		paragraphs = append(paragraphs, strings.ReplaceAll(paragraph, "`", ""))
	}
	return strings.Join(paragraphs, "\n\n")
}

func planHelp(x *play.Scene) (play.Action, error) {
	words, system := x.Rest, x.System
	if named, err := table.ParseSystem(words.First()); err == nil && named != "" {
		words, system = words[1:], named
	}
	if len(words) == 0 {
		x.Say("%s", index())
		return play.Done(play.Keys{})
	}
	t, err := find(words.String(), system)
	if err != nil {
		return nil, err
	}
	x.Say("%s (%s)\n\n%s", strings.Join(t.names, ", "), t.chapter, t.body)
	for _, ruling := range topics() {
		if slices.ContainsFunc(cited.FindAllStringSubmatch(t.body, -1), func(m []string) bool { return m[1] == ruling.names[0] }) {
			x.Say("\n%s: %s", ruling.names[0], ruling.body)
		}
	}
	return play.Done(play.Keys{"topic": t.names[0]})
}

func index() string {
	text, chapter := "Try CHECK Spot Hidden 60, 123 CHECK 3 or ODDS ROLL 3d6. HELP and one of these words tells more.\n", ""
	for _, t := range topics() {
		if t.chapter != chapter {
			text, chapter = text+"\n"+t.chapter+": ", t.chapter
		} else {
			text += ", "
		}
		text += strings.Join(t.names, ", ")
	}
	return text + "\n\nA leading 123 or COC picks the system, as in 123 HELP CHECK."
}

// find looks for a topic by name, then by the start of a name, then by an option that it
// explains, and last by any word in it.
func find(query string, system table.System) (topic, error) {
	want := syntax.Fold(query)
	if command, ok := synonyms[want]; ok {
		want = syntax.Fold(command)
	}
	option := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.ToUpper(want)) + `\b`)
	word := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(query) + `s?\b`)
	// The patterns are slow, and most topics do not hold the words at all.
	mentions := func(body, words string) bool { return strings.Contains(strings.ToLower(body), strings.ToLower(words)) }
	var names []string
	for _, fits := range []func(name, body string) bool{
		func(name, _ string) bool { return name == want },
		func(name, _ string) bool { return strings.HasPrefix(name, want) || name+"s" == want },
		func(_, body string) bool { return mentions(body, want) && option.MatchString(body) },
		func(_, body string) bool { return mentions(body, query) && word.MatchString(body) },
	} {
		var found []topic
		for _, t := range topics() {
			names = append(names, t.names...)
			if want != "" && slices.ContainsFunc(t.names, func(name string) bool { return fits(syntax.Fold(name), t.body) }) {
				found = append(found, t)
			}
		}
		if len(found) > 0 {
			return found[max(0, slices.IndexFunc(found, func(t topic) bool { return t.chapter == system.Title() }))], nil
		}
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	return topic{}, fmt.Errorf("no help on %.40q; %s", query, syntax.Suggest(query, names, "HELP alone lists the topics"))
}
