package command

import (
	"slices"
	"strings"

	"cthulhoid/orders/typed"
)

// A Set finds commands by their spellings. It never changes once made.
type Set struct {
	all       []*Spec
	spellings map[string]Spelling // by squeeze
	names     []string            // that a slip is matched against
}

// A Spelling is one way to write a command.
type Spelling struct {
	Spec *Spec
	Text string
	Off  bool // it is one of Spec.Off
}

// NewSet indexes commands. Of two with one spelling, the first is found.
func NewSet(specs ...Spec) *Set {
	set := &Set{spellings: map[string]Spelling{}}
	for _, spec := range specs {
		set.all = append(set.all, &spec)
		set.names = append(append(set.names, spec.Name), spec.Off...)
		for _, text := range slices.Concat([]string{spec.Name}, spec.Also, spec.Off) {
			if _, taken := set.spellings[squeeze(text)]; !taken {
				set.spellings[squeeze(text)] = Spelling{&spec, text, slices.Contains(spec.Off, text)}
			}
		}
	}
	return set
}

// All lists the commands in the order given.
func (s *Set) All() []*Spec { return s.all }

// Named gives the command that the whole text spells, or nil.
func (s *Set) Named(text string) *Spec { return s.spellings[squeeze(text)].Spec }

// Find gives the longest spelling that the words start with, and how many of them it took.
func (s *Set) Find(words []string) (Spelling, int) {
	const longest = 4 // words in any spelling
	for n := min(len(words), longest); n > 0; n-- {
		if found, ok := s.spellings[squeeze(strings.Join(words[:n], ""))]; ok {
			return found, n
		}
	}
	return Spelling{}, 0
}

// Nearest gives the commands that the first one or two words may be a slip for.
func (s *Set) Nearest(words []string) []string {
	if len(words) > 1 {
		near := typed.Nearest(words[0]+" "+words[1], s.names)
		if len(near) > 0 && strings.Contains(near[0], " ") {
			return near
		}
	}
	if len(words[0]) < 4 {
		return nil
	}
	if setting, ok := s.spellings["SET"+squeeze(words[0])]; ok {
		return []string{setting.Text}
	}
	return typed.Nearest(words[0], s.names)
}

// squeeze makes "set no_wait" and "SET NOWAIT:" the same.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _-:=,", r) {
			return -1
		}
		return r
	}, strings.ToUpper(text))
}
