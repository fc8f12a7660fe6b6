package mapdata

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	leastPowers, mostPowers = 2, 34
	maxPowerName            = 24 // characters: it heads a column, and a key on the picture
)

// Power is a side that a map names for itself.
type Power struct {
	Name    string
	Letter  string // a capital or a digit; empty if it shares its initial and was given none
	Aliases []string
	Colour  string // as "#rrggbb", or empty to leave it to the judge
}

// Powers returns the map's own powers in file order, or nil if it is for the seven of a variant.
func (m *Map) Powers() []Power { return m.powers }

// FindPower returns the index in [Map.Powers] of the power with that name or alias.
// It ignores case, accents, spaces and punctuation.
func (m *Map) FindPower(name string) (index int, ok bool) {
	index, ok = m.powerIndex[folded(name)]
	return index, ok
}

var (
	powerKeys = []string{"letter", "aliases", "colour"}
	// greatPowers are the homes of a map that names no powers. One that takes any of these names gets the others as aliases.
	greatPowers = [][]string{
		{"Austria", "Austrian", "Austria-Hungary"}, {"England", "English", "Britain", "British"}, {"France", "French"},
		{"Germany", "German"}, {"Italy", "Italian"}, {"Russia", "Russian"}, {"Turkey", "Turkish"},
	}
	// reservedNames mean something else wherever a command takes a power.
	reservedNames = strings.Fields(`gm m master moderator gamemaster organiser organizer observer humans human
		neutral none nobody all everyone everybody bot and the but except to`)

	powerNamePattern = regexp.MustCompile(`^\pL[\pL\pM\pN .'’-]+$`)
	letterPattern    = regexp.MustCompile(`^[A-LN-Z0-9]$`) // M is the GM's
	colourPattern    = regexp.MustCompile(`^#[0-9a-f]{6}$`)
)

func (l *loader) readPowers(top fields) {
	all := top.table.get("powers")
	if !top.is(all, unstable.Table, "tables with headings like [powers.Japan]") {
		return
	}
	if n := len(all.items); n < leastPowers || n > mostPowers {
		top.fail(all, "a map has from %d to %d powers, and this one has %d", leastPowers, mostPowers, n)
	}
	l.powerIndex = map[string]int{}
	for _, table := range all.items[:min(len(all.items), maxList)] {
		if top.is(table, unstable.Table, "a table with a heading like [powers.Japan]") {
			l.readPower(fields{&l.faults, table, shown(table.key) + ": "})
		}
	}
	l.addUsualAliases()
	l.addInitials()
}

func (l *loader) readPower(f fields) {
	f.allow(powerKeys)
	l.powers = append(l.powers, Power{Name: shown(strings.Join(strings.Fields(f.table.key), " "))})
	l.powerTables = append(l.powerTables, f)
	p := &l.powers[len(l.powers)-1]
	l.registerPower(f, f.table, p.Name)
	if utf8.RuneCountInString(p.Name) > maxPowerName {
		f.fail(f.table, "a power's name has at most %d characters", maxPowerName)
	}
	for _, v := range f.list(f.table.get("aliases")) {
		if alias := f.text(v); alias != "" {
			p.Aliases = append(p.Aliases, alias)
			l.registerPower(f, v, alias)
		}
	}
	letter := f.table.get("letter")
	switch text := strings.ToUpper(f.text(letter)); {
	case text == "":
	case !letterPattern.MatchString(text):
		f.fail(letter, "letter is one of A to Z or a digit, and not M, which is the GM's")
	case l.hasLetter(text):
		f.fail(letter, "another power has the letter %s", text)
	default:
		p.Letter = text
	}
	colour := f.table.get("colour")
	p.Colour = strings.ToLower(f.text(colour))
	if p.Colour != "" && !colourPattern.MatchString(p.Colour) {
		f.fail(colour, `colour is written like "#d55e00", not %s`, p.Colour)
	}
}

// registerPower lets FindPower know the latest power by a name.
func (l *loader) registerPower(f fields, v *value, name string) {
	key, latest := folded(name), len(l.powers)-1
	switch other, taken := l.powerIndex[key]; {
	case taken && other != latest:
		f.fail(v, "the name %s is taken by %s on %s", name, l.powers[other].Name, l.where(l.powerTables[other].table.line))
		return
	case !powerNamePattern.MatchString(name) || utf8.RuneCountInString(key) < 2:
		f.fail(v, "a power's name begins with a letter, and has two or more letters or digits, with no signs but . ' and -")
	case slices.Contains(reservedNames, key):
		f.fail(v, "%s has another meaning in commands, so it cannot name a power", name)
	}
	l.powerIndex[key] = latest
}

func (l *loader) hasLetter(letter string) bool {
	return slices.ContainsFunc(l.powers, func(p Power) bool { return p.Letter == letter })
}

func (l *loader) addUsualAliases() {
	for _, names := range greatPowers {
		var claimants []int
		var free []string
		for _, name := range names {
			if i, ok := l.FindPower(name); ok {
				claimants = append(claimants, i)
			} else {
				free = append(free, name)
			}
		}
		if claimants = slices.Compact(claimants); len(claimants) != 1 {
			continue
		}
		for _, name := range free {
			l.powerIndex[folded(name)] = claimants[0]
		}
		l.powers[claimants[0]].Aliases = append(l.powers[claimants[0]].Aliases, free...)
	}
}

// addInitials gives a power with no letter its initial, unless that could mean another.
func (l *loader) addInitials() {
	claimants := map[string][]int{}
	for i, p := range l.powers {
		if p.Letter == "" {
			initial, _ := utf8.DecodeRuneInString(strings.ToUpper(folded(p.Name)))
			claimants[string(initial)] = append(claimants[string(initial)], i)
		}
	}
	for initial, powers := range claimants {
		if len(powers) == 1 && letterPattern.MatchString(initial) && !l.hasLetter(initial) {
			l.powers[powers[0]].Letter = initial
		}
	}
}

// power returns the plain name of the power that v names in text, or "" after a fault.
func (l *loader) power(f fields, v *value, text string) string {
	var names []string
	for _, p := range l.powers {
		names = append(names, p.Name)
	}
	if l.powers == nil {
		for _, great := range greatPowers {
			names = append(names, great[0])
		}
	}
	i, ok := l.FindPower(text)
	if !ok {
		i = slices.IndexFunc(names, func(name string) bool { return folded(name) == folded(text) })
	}
	if i < 0 {
		f.fail(v, "unknown %s %s%s", shown(v.key), text, f.oneOf(text, names))
		return ""
	}
	return names[i]
}

// checkPowers refuses a power that would be out before the game began.
func (l *loader) checkPowers() {
	if len(l.list) > 0 {
		return // a fault may have hidden its centre
	}
	for i, p := range l.powers {
		has := func(province Province) bool { return province.Owner == p.Name || province.StartPower == p.Name }
		if f := l.powerTables[i]; !slices.ContainsFunc(l.provinces, has) {
			f.fail(f.table, "it starts with no centre and no unit")
		}
	}
}
