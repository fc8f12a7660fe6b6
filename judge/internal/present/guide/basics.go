package guide

import "cthulhoid/judge/internal/present/doc"

// basics are the rules of Diplomacy, in the order in which a beginner needs them.
var basics = []lesson{
	{
		title: "The game", names: []string{"game", "basics", "diplomacy", "goal", "win", "winning", "victory", "how to play", "intro"},
		more: func(g Game) doc.Document {
			return doc.Document{doc.Paragraph(g.Pitch()), doc.Paragraph("No unit can shift an equal by itself, so you need friends. " +
				"Write to the other players with PRESS. No promise is binding.")}
		},
	},
	{
		title: "The year", names: []string{"year", "season", "turn", "spring", "autumn", "fall"},
		text: `A year has a Spring, an Autumn and a Winter. In Spring and in Autumn every unit gets one order, and then any unit that was driven out retreats. After the Autumn the supply centres are counted, and in Winter you build or remove units to match.
			After each phase the judge mails you a report, which says what is due next and by when. Reply to it with your orders, one a line. You can change them until the phase is played. A phase with nothing to order is skipped.`,
	},
	{
		title: "Units", names: []string{"units", "army", "armies", "fleet", "hold", "holding"},
		text: `An army, written A, moves by land. A fleet, written F, moves through seas and along coasts. A province has room for one unit, and a unit has a strength of 1.
			You name a unit by its letter and its province, whose code is on the map. It can hold, move, support or convoy. With no order it holds.`,
		eldritch: `There are stranger units too: see HELP MONSTERS.`,
		europe:   example{"A Par H\nF Bre H", "The army in Paris and the fleet in Brest hold: they stay where they are."},
		world:    example{"A Paz H\nF Ama H", "The army in La Paz and the fleet in the Amazon hold: they stay where they are."},
	},
	{
		title: "Moving", names: []string{"move", "movement", "attack", "bounce", "bounced", "standoff", "strength"},
		text: `A unit moves to a province next to its own. It gets in if it is stronger than whatever stays there, and than every other unit that is ordered there. If the strongest are level, they all bounce, and stay where they were.
			A unit may follow another into the province that it leaves. Two units cannot swap places, unless one is convoyed. You never dislodge a unit of your own.`,
		europe: example{"A Par - Bur", "The army moves from Paris to Burgundy. If another is ordered there too, it is 1 against 1, and neither gets in."},
		world:  example{"A Paz - Ama", "The army moves from La Paz to the Amazon. If another is ordered there too, it is 1 against 1, and neither gets in."},
	},
	{
		title: "Support", names: []string{"support", "supporting", "cut", "cutting support", "void"},
		text: `Instead of moving, a unit can lend its strength to another unit, yours or anyone's. It supports either a move, or a unit that is not moving. It must be able to move to the province where the help is needed.
			The support must describe what the other unit is really ordered to do, or it is void. It is cut if another power attacks the supporter, unless the attack comes from the very province that the support is aimed at. It is always cut if the supporter is dislodged.`,
		europe: example{"A Par - Bur\nA Mar S A Par - Bur\nF Bre H\nA Gas S F Bre",
			"With Marseilles behind it, the army from Paris has a strength of 2, and drives a lone unit out of Burgundy. Gascony supports the fleet in Brest, which holds with 2."},
		world: example{"A Paz - Ama\nA Bog S A Paz - Ama\nF Lim H\nA Ata S F Lim",
			"With Bogota behind it, the army from La Paz has a strength of 2, and drives a lone army out of the Amazon. Atacama supports the fleet in Lima, which holds with 2."},
	},
	{
		title: "Convoys", names: []string{"convoy", "convoying"},
		text: `A fleet in a sea can carry an army from one coast to another in a single move. Order the army to its goal, and the fleet to convoy it, with C. A chain of fleets, each ordered to convoy, carries it over several seas, and they may be any power's.
			The army lands if it wins there, as in any move. An attack on a fleet breaks the convoy only if it dislodges that fleet. A fleet on a coast cannot convoy.`,
		europe: example{"A Lon - Nwy\nF Nth C A Lon - Nwy", "The fleet in the North Sea carries the army from London to Norway."},
		world:  example{"A Bog - Hav\nF CAR C A Bog - Hav", "The fleet in the Caribbean carries the army from Bogota to Havana."},
	},
	{
		title: "Coasts", names: []string{"coast"},
		text:   `A fleet on land keeps to the shore: it moves to a sea that it touches, or to the next province along the same coast. A few provinces have two coasts. A fleet there is on just one of them, and leaves by it. If it could arrive on either, say which: nc, sc, ec or wc.`,
		europe: example{"F Por - Spa/sc", "The fleet goes to the south coast of Spain, from which it can sail on into the Mediterranean."},
		world:  example{"F Cam - Mex/wc", "The fleet goes to the west coast of Mexico, from which it can sail on into the Pacific."},
	},
	{
		title: "Retreats", names: []string{"retreat", "retreating", "dislodge", "dislodged", "disband"},
		text: `A unit whose province is taken by a stronger force is dislodged. In the retreat phase it must go to an empty province that it could move to, but not to the one that its attacker came from, nor to one where units have just bounced. Your report lists the choices.
			It is disbanded if it has nowhere to go, if it gets no order, or if another unit retreats to the same place. You may also disband it on purpose.`,
		eldritch: `Human armies never retreat, and nor do Glaaki's servants.`,
		europe:   example{"A Bur - Gas\nF Eng disband", "The dislodged army retreats to Gascony, and the dislodged fleet leaves the board."},
		world:    example{"A Ama - Mat\nF CAR disband", "The dislodged army retreats to Mato Grosso, and the dislodged fleet leaves the board."},
	},
	{
		title: "Supply centres", names: []string{"centres", "center", "supply center", "supply", "sc", "capture"},
		text: `Supply centres are the provinces marked with a dot. One becomes yours when your unit is in it after an Autumn's retreats, and stays yours, even if empty, until someone else does the same. Passing through in Spring takes nothing. Each centre feeds one unit, and with none you are out.`,
	},
	{
		title: "Builds", names: []string{"builds", "building", "winter", "adjustment", "remove", "removal", "waive", "home", "home centre"},
		text:   `In Winter, if you have more centres than units, you may build the difference. If you have fewer, you must remove the difference, or the judge chooses for you. A new unit needs an empty centre that you own, and a fleet needs one on a coast. Waive gives up a build.`,
		more:   Game.whereToBuild,
		europe: example{"Build A Par\nBuild F Bre", `That is two builds. With a unit too many you would write, say, "Remove A Gas".`},
		world:  example{"Build A Paz\nBuild F Lim", `That is two builds. With a unit too many you would write, say, "Remove A Bog".`},
	},
}
