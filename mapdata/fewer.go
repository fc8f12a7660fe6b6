package mapdata

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A fewerPlayers is the standard board, shared out among fewer than seven.
type fewerPlayers struct {
	name, title string
	credit      string
	// powers are standard ones, or several joined by hyphens that play as one.
	powers []string
	// neutrals keeps the units of the powers left out, to hold until they are dislodged.
	neutrals bool
}

const (
	duelCredit  = "A duel that is well known from webDiplomacy, on Allan B. Calhamer's board."
	fewerCredit = "After Allan B. Calhamer's rules for fewer players."
)

// Stored games name these, so a row never changes.
var forFewer = []fewerPlayers{
	{"france-austria", "France against Austria", duelCredit, []string{"Austria", "France"}, false},
	{"germany-italy", "Germany against Italy", duelCredit, []string{"Germany", "Italy"}, false},
	{"three-player", "Standard for three", fewerCredit, []string{"England-Germany-Austria", "France-Turkey", "Russia-Italy"}, false},
	{"four-player", "Standard for four", fewerCredit, []string{"Austria-France", "England", "Germany-Turkey", "Italy-Russia"}, false},
	{"five-player", "Standard for five", fewerCredit, []string{"Austria", "England", "France", "Russia", "Turkey"}, true},
	{"six-player", "Standard for six", fewerCredit, []string{"Austria", "England", "France", "Germany", "Russia", "Turkey"}, true},
}

var homeLines = regexp.MustCompile(`home = "(\w+)"\r?\nstart = "(.+)"\r?\n`)

// source is the standard map's file with other powers. It keeps the line that borrows the outlines.
func (f fewerPlayers) source() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\nname = %q\nvictory = 18\npicture = \"standard\"\n\n", f.credit, f.title)
	for _, power := range f.powers {
		fmt.Fprintf(&text, "[powers.%s]\n", power)
		if parts := strings.Split(power, "-"); len(parts) > 1 {
			fmt.Fprintf(&text, "aliases = [\"%s\"]\n", strings.Join(parts, `", "`))
		}
	}
	_, provinces, _ := strings.Cut(standardSource, `picture = "standard"`)
	return text.String() + homeLines.ReplaceAllStringFunc(provinces, func(lines string) string {
		home := homeLines.FindStringSubmatch(lines)
		switch i := slices.IndexFunc(f.powers, func(power string) bool { return strings.Contains(power, home[1]) }); {
		case i >= 0:
			return fmt.Sprintf("home = %q\nstart = %q\n", f.powers[i], home[2])
		case f.neutrals:
			return fmt.Sprintf("start = \"neutral %s\"\n", home[2])
		}
		return ""
	})
}
