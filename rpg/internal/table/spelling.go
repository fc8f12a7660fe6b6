package table

import (
	"regexp"
	"slices"
	"strings"

	"cthulhoid/orders/typed"
	"cthulhoid/rpg/internal/syntax"
)

// weaponSkills are the bases of the rarer ways to fight, which a sheet lists only once they are used.
var weaponSkills = map[string]int{
	"Fighting (Axe)": 15, "Fighting (Garrote)": 15, "Fighting (Spear)": 20, "Fighting (Sword)": 20, "Fighting (Whip)": 5,
	"Firearms (Bow)": 15, "Firearms (Machine Gun)": 10,
}

// otherNames are what books, sheets and players call the traits of Call of Cthulhu, by syntax.Fold.
var otherNames = map[string]string{
	"idea": "INT", "know": "EDU", "move": "MOV", "movement": "MOV", "moverate": "MOV", "magicpoints": "MP", "hitpts": "HP",
	"san": "Sanity", "sanitypoints": "Sanity", "attacksperround": "Attacks",
	"maths": "Mathematics", "sciencemathematics": "Mathematics", "sciencemaths": "Mathematics", "sciencemath": "Mathematics",
	"elecrepair": "Electrical Repair", "electricrepair": "Electrical Repair", "mechrepair": "Mechanical Repair",
	"ophvmachine": "Operate Heavy Machinery", "driveautomobile": "Drive Auto", "archeology": "Archaeology",
	"artandcraft": "Art/Craft", "languageother": "Language", "otherlanguage": "Language",
	"brawling": "Brawl", "unarmed": "Brawl", "handguns": "Handgun", "pistol": "Handgun", "rifle": "Rifle/Shotgun", "smg": "Submachine Gun",
}

var (
	narrowed    = regexp.MustCompile(`^(.*?)\s*\((.*?)\)?$`)
	otherTongue = regexp.MustCompile(`^(?i)other\b\W*`)
)

// UsualName gives the system's own name for a trait that is written some other way,
// such as "Firearms (Submachine Gun)". Any other text is returned as it is.
func (s System) UsualName(text string) string {
	if s != CoC {
		return text
	}
	if name, ok := usualName(text); ok {
		return name
	}
	parts := narrowed.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	field := parts[2]
	switch broad, _ := usualName(parts[1]); {
	case syntax.Fold(parts[1]) == "firearms", syntax.Fold(parts[1]) == "fighting":
		if name, ok := usualName(field); ok && s.Trait(name).Class == Skill {
			return name
		}
	case broad == "Own Language", broad == "Language" && strings.HasPrefix(syntax.Fold(field), "own"):
		return "Own Language"
	case slices.Contains(broadSkills, broad) && otherTongue.ReplaceAllString(field, "") != "":
		return broad + " (" + otherTongue.ReplaceAllString(field, "") + ")"
	}
	return text
}

func usualName(text string) (string, bool) {
	want := syntax.Fold(text)
	for name := range weaponSkills {
		_, field, _ := strings.Cut(name, "(")
		if want == syntax.Fold(name) || want == syntax.Fold(field) {
			return name, true
		}
	}
	if name, ok := otherNames[want]; ok {
		return name, true
	}
	return CoC.Spelled(text, nil)
}

// useUsualNames moves a value that a file holds under another name to the trait that it means.
func (s *Sheet) useUsualNames() {
	for _, added := range s.Added() {
		name := s.System.UsualName(added)
		_, taken := s.Values[name]
		if _, listed := s.System.Spelled(name, nil); !listed || taken {
			continue
		}
		s.Set(name, s.Values[added])
		delete(s.Values, added)
		if slices.Contains(s.Ticks, added) {
			s.Ticks = Without(s.Ticks, added)
			s.Tick(name)
		}
	}
}

// NearMisses lists the known traits that a new skill's name may be a slip for.
func (s System) NearMisses(name string, added []string) []string {
	if parts := narrowed.FindStringSubmatch(name); parts != nil {
		return nearFamilies(parts[1], parts[2])
	}
	// A creature's Claw is no slip for Law, nor its Hide for Ride.
	const shortest = 5
	return slices.DeleteFunc(typed.Nearest(name, append(s.Names(Attribute, Skill), added...)), func(known string) bool {
		return len(known) < shortest && !strings.EqualFold(known[:1], name[:1])
	})
}

// nearFamilies is NearMisses for a name such as "Pilto (Boat)" or "Firearms (Hangun)".
func nearFamilies(broad, field string) (names []string) {
	if syntax.Fold(broad) == "firearms" || syntax.Fold(broad) == "fighting" {
		return typed.Nearest(field, []string{"Brawl", "Handgun", "Rifle/Shotgun", "Submachine Gun"})
	}
	for _, family := range typed.Nearest(broad, append([]string{"Fighting", "Firearms"}, broadSkills...)) {
		names = append(names, family+" ("+field+")")
	}
	return names
}
