package guide

import "cthulhoid/judge/internal/present/doc"

// horrors are what Cthulhoid Diplomacy adds to the basics.
var horrors = []lesson{
	{
		title: "Pre-1930", names: []string{"set-up", "placement", "starting position"},
		text: `Before the first year you choose where to start, and which spells to know. Send three set-ups, best first, each on a different continent. A set-up puts each of your starting units in a different supply centre of that continent, with fleets on a coast.
			The judge gives every power one of its three, keeping the powers as far apart as it can. Your first report lists your units and the centres, with a whole example to edit (R3).`,
		world: example{"Setup 1: 2A/F Bog, A Paz, F Ama\nSetup 2: 2A/F Cai, A Fez, A Alg\nSetup 3: 2A/F Del, A Bom, A Cal\nSpells: sds, gate, woo",
			"This is Yig asking for South America, or else Africa, or else Asia."},
	},
	{
		title: "Monsters", names: []string{"monsters", "great old one", "old one", "goo", "2A/F", "2A", "2B", "3A/F", "hound", "amphibious"},
		text: `Your Great Old One is written 2A/F. It has a strength of 2, goes by land or sea, and needs only one centre. Hastur is 2B, and flies, like his Byakhee, B. Yig can spend two builds on a 2A, an army of strength 2. An Outer God, 3A/F, comes only by a spell.
			A unit attacks, holds and supports with its whole strength. A Great Old One that a spell destroys can be built again two years later, but one that is disbanded is gone for good (R2).`,
		world: example{"2A/F Bog - Ven", "With a strength of 2, the Great Old One needs no support to drive out a lone army."},
	},
	{
		title: "The seven powers", names: []string{"powers", "abilities"},
		text: `Each power has a gift of its own. HELP and its name says more.`,
		more: func(g Game) doc.Document { return doc.Document{Gifts(g.roster())} },
	},
	{
		title: "Humans", names: []string{"humans", "human army", "human armies", "neutral"},
		text:  `Every centre that no power starts in is held by a human army of strength 1. It never moves, and is destroyed when dislodged. So taking such a centre needs your Great Old One, or a support (R4).`,
		world: example{"A Paz - Lim\nA Bog S A Paz - Lim", "It is 2 against 1, and the human army in Lima is destroyed, unless a rival supports it."},
	},
	{
		title: "High Seas", names: []string{"high seas", "ocean"},
		text: `The four oceans, ATL, PAC, IND and SOU, have room for any number of units, of any powers. A unit there cannot be attacked or hit by a spell. You always get in, unless a unit in it is moving to the province that you come from; then you fight it.
			Your units in one province are numbered, as in F#1 and F#2 (R7).`,
		world: example{"F GUB - ATL\nF BRA - ATL", "Both fleets enter the Atlantic, whoever else is there."},
	},
	{
		title: "Canals", names: []string{"canals", "suez", "panama", "suez canal", "panama canal", "permit"},
		text:  `Suez joins EMS and RED, and Panama joins CAR and SEP. You move through one as over any border. But when other powers have units on both its banks, each of them must permit you in that same season, or you are barred (R6).`,
		world: example{"Permit Hastur Suez", `With a unit on a bank, you let Hastur through for this season. "Permit ALL Suez" lets everyone through.`},
	},
	{
		title: "The Sahara", names: []string{"sahara", "desert"},
		text:  `A unit that enters the Sahara cannot move in the next movement phase. It may still hold, support or cast. Flying units do not wait (R8).`,
		world: example{"A Fez - Sah", "If the army enters in Spring, it must stay through the Autumn."},
	},
	{
		title: "Flying", names: []string{"flying", "flight", "fly", "byakhee", "overflight"},
		text: `A flying unit can move to any neighbour, land or sea, even the Himalayas or Switzerland, and needs no permit for a canal. It neither convoys nor is convoyed (R10).`,
		more: func(g Game) doc.Document {
			if g.Rules.Flight < 2 {
				return doc.Document{doc.Paragraph("With FLIGHT 1, as here, it moves one province a season, like any other unit.")}
			}
			return doc.Document{doc.Paragraph(`With FLIGHT 2, as here, it may also pass over one empty province to the next: "B Del - Him - Tib".`)}
		},
		world: example{"B Del - Him", "The Byakhee settles in the Himalayas, where no army can follow."},
	},
	{
		title: "Stacks", names: []string{"stacks", "stacking", "deep ones"},
		text:  `Cthulhu and any number of his fleets may share a sea. They defend it with their summed strength, and if they lose, all are dislodged. They are numbered, and each takes its own order (R9).`,
		world: example{"F#1 CAR H\nF#2 CAR - GOM", "One of two fleets in the Caribbean stays, and the other leaves."},
	},
	{
		title: "The unseen", names: []string{"unseen", "invisible", "invisibility", "hidden", "glimpsed"},
		text: `Ithaqua's units are not on anyone else's map, and some spells hide others. An unseen unit fights like any other. It shows for one report when it is in a battle, casts a spell or takes a power's centre.
			So an empty province may not be empty, and a centre that looks neutral may not be. The count of each power's centres is always true (R11).`,
	},
	{
		title: "Spells", names: []string{"spells", "cast", "casting", "magic", "grimoire"},
		text:  casting + "\nHELP and a spell's name says more.",
		more:  func(Game) doc.Document { return doc.Document{Spells()} },
		world: example{"A Paz H\nA Paz casts sds Ama", "The army holds, and after the moves its Shambler destroys whatever is then in the Amazon."},
	},
}
