package coc

import "cthulhoid/rpg/internal/play"

// Rules are the system's own commands.
var Rules = play.Rules{
	"CHECK":   checkRule,
	"ATTACK":  {Plan: planMelee, Attack: true},
	"SHOOT":   {Plan: planShoot, Attack: true},
	"DAMAGE":  damageRule,
	"DROWN":   drownRule,
	"HEAL":    healRule,
	"TREAT":   treatRule,
	"DAY":     dayRule,
	"SAN":     sanityRule,
	"BOUT":    boutRule,
	"IMPROVE": improveRule,
	"CHASE":   {Plan: planChase},
	"PLACE":   placeRule,
	"MOVE":    moveRule,
	"SWITCH":  switchRule,
	"HAZARD":  hazardRule,
	"RAM":     ramRule,
	"CRASH":   crashRule,
}
