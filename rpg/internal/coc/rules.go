package coc

import "cthulhoid/rpg/internal/play"

// Rules are the system's own commands.
var Rules = play.Rules{
	"CHECK": checkRule,
}
