package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

func init() { behaviours[board.Curse] = behaviour{step: movement} }

// Cursed lists the provinces that the casts close during movement and retreats.
func Cursed(casts []Cast) (cursed []mapdata.ID) {
	for _, cast := range casts {
		if cast.Spell == board.Curse {
			cursed = append(cursed, cast.Target)
		}
	}
	return cursed
}
