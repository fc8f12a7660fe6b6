package guide

import "cthulhoid/judge/board"

// LessonExamples gives each lesson's orders for Europe and for the world, by its title.
func LessonExamples() map[string][2]string {
	all := map[string][2]string{}
	for _, l := range Usual(board.Cthulhoid).lessons() {
		all[l.title] = [2]string{l.europe.orders, l.world.orders}
	}
	return all
}

func GiftExample(p board.Power) string { return gifts[p].shown.orders }

func CastExample(lore board.Lore) string { return castOf(lore).orders }

var RulingsHeaded = rulingsHeaded
