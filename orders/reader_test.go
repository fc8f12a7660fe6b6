package orders_test

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"cthulhoid/orders"
)

func list(text string) []string { return strings.Split(text, ", ") }

var names = orders.Names{
	Provinces: list("Paz, La Paz, Ama, Amazon, Bog, Bogota, Dak, Ast, Mos, Teh, Del, Him, Tib, IND, CGH, ARA, Cape of Good Hope, " +
		"Leo, Des, Dar es Salaam, Nai, Gol, Gold Coast, Rly, R'lyeh, Mex, Mexico, GOM, Gulf of Mexico, Moz, Mozambique, Mozambique Channel, " +
		"Can, Was, War, Sam, Ben, Tim, Red, Par, Paris, Bur, Burgundy, Mar, Gas, Bre, Brest, Lon, London, Nth, North Sea, Nwy, Norway, Bel, " +
		"Stp, St Petersburg, Spa, Spain, Por, Mid, MAO, Mid-Atlantic Ocean, Mid-Atlantic, Eng, English Channel, Con, Bul, Bot, Edi, Nwg, Lvp, Yor"),
	Powers: list("Yig, Hastur, Cthulhu, Great Cthulhu, England, English, France, French"),
	Spells: list("sds, gate, Create Gate, es, Elder Sign, pig, woo, Wave of Oblivion, Wave, dominate, cog, Outer God, Call Outer God, " +
		"bnt, Barrier of Naach-Tith, mmr, Major Mist of R'lyeh, bsh, Become Spectral Hunter"),
	Canals: list("Suez, Panama"),
}

var reader = orders.NewReader(names)

func showPlace(p orders.Place) string { return strings.TrimSuffix(p.Name+"/"+p.Coast, "/") }

func showUnit(u orders.Unit) string {
	return strings.TrimSpace(fmt.Sprintf("%s %s%s %s", u.Power, u.Kind, strings.TrimSuffix(fmt.Sprint("#", u.Number), "#0"), showPlace(u.At)))
}

// show writes every field that is set, so that a test sees any that should not be.
func show(o orders.Order) string {
	parts := []string{strings.Fields("? hold move support convoy change cast permit build disband waive setup spells")[o.Verb]}
	add := func(label, value string) {
		if value != "" {
			parts = append(parts, label+value)
		}
	}
	add("", showUnit(o.Unit))
	add("of ", showUnit(o.Other))
	add("spell ", o.Spell)
	add("from ", showPlace(o.From))
	add("to ", showPlace(o.To))
	for _, place := range o.Via {
		add("via ", showPlace(place))
	}
	if o.ByConvoy {
		add("", "by convoy")
	}
	add("rank ", strings.TrimPrefix(fmt.Sprint(o.Rank), "0"))
	add("power ", o.Power)
	add("canal ", o.Canal)
	for _, u := range o.Units {
		add("+", showUnit(u))
	}
	for _, spell := range o.Spells {
		add("+", spell)
	}
	return strings.Join(parts, " ")
}

func showLine(r *orders.Reader, line string) string {
	var shown []string
	for _, item := range r.Line(line) {
		switch {
		case errors.Is(item.Err, orders.ErrProse):
			shown = append(shown, "prose")
		case item.Err != nil:
			shown = append(shown, "error: "+item.Err.Error())
		default:
			shown = append(shown, show(item.Order))
		}
	}
	return cmp.Or(strings.Join(shown, " | "), "nothing")
}

func TestSpellings(t *testing.T) {
	for want, lines := range spellings {
		for _, line := range lines {
			if got := showLine(reader, line); !strings.EqualFold(got, want) {
				t.Errorf("%q\n got %s\nwant %s", line, got, want)
			}
		}
	}
}

func TestProseIsNoError(t *testing.T) {
	for _, line := range []string{
		"Good luck all", "Grant", "Open to offers", "Sam calls it a day", "Greetings from Europe", "You have been removed from this list", "Hold on, I am thinking", "A good move, that", "Dear judge,", "A happy new year to you. My moves follow.",
		"Kind regards,", "A. Player", "A Player | Harbour Office | Example Shipping Ltd", "T 020 7946 0000", "F 020 7946 0001",
		"This message is meant only for the person it names. If that is not you, please", "remove it from your system and tell the sender. The company will not",
		"waive any right by sending it, and staff may not speak to the", "press on its behalf.", "Sent from my iPhone", "Welcome to London",
		"Thanks - Bob", "Sam", "Cheers, Tim", "Can I change my mind later?", "It was a can of worms", "Build a better world", "Permit me to say so",
		"Support is welcome", "--", "-----", "Yig:", "England", "B", "R", "Spring 1901", "https://example.org/a/par", "player@example.org",
		"> A Par - Bur", "# A Par - Bur", "Spells are fun", "Set up a call", "Move along", "Here's England's opening.", "Remove me", "Hold on",
		"A toast to you", "Example Shipping Ltd - London", "Back to you", "Was that a good move?", "A bit late, sorry", "Ben and Sam", "Cheers - Ben", "Tel: 020 - 7946", "worldwide, non-exclusive, royalty-free", "Builds:", "A bit of a gamble", "Try to hold", "F. Scott",
		"France seems friendly after all, so I have given up the idea of playing F Lon - Nth",
		"I thought for a long while about Burgundy and about ordering A Par - Bur",
		strings.Repeat("This message is confidential. ", 50),
	} {
		if got := showLine(reader, line); got != "prose" {
			t.Errorf("%q: got %s", line, got)
		}
	}
}

func TestBotchedOrdersNameTheCause(t *testing.T) {
	for line, want := range map[string]string{
		"A Par":                              "the unit has no order; write A Par H",
		"B Del":                              "the unit has no order",
		"A Par -":                            "no destination; write A Par - PROVINCE",
		"Par -":                              "no destination",
		"A Par retreats":                     "no destination",
		"A Par Bur":                          "to move, write A Par - Bur",
		"Par Bur":                            "to move, write Par - Bur",
		"A - Bur":                            "province must come before",
		"A Par S":                            "support is unfinished",
		"A Pza S":                            "support is unfinished",
		"A Par S A Mar -":                    "support is unfinished",
		"F Nth C A Lon":                      "where it goes; write F Nth C A FROM - TO",
		"A Par suports A Mar":                "did you mean supports?",
		"Par suports Mar - Bur":              "did you mean supports?",
		"A Par hodl":                         "did you mean hold?",
		"Biuld A Par":                        "did you mean build?",
		"Flet Lon - Nth":                     "did you mean fleet?",
		"F Lon - Nth F Edi - Nwx":            `second order seems to start at "F Edi - Nwx"`,
		"I think I will play A Par - Bur":    "on a line of its own",
		"A Par - Bur/Gas":                    `"/" does not belong`,
		"A Par - Bur from Gas":               `"Gas" does not belong`,
		"A Par H forever":                    "put # before a remark",
		"Par-Bur Mar-Spx":                    `second order seems to start at "Mar-Spx"`,
		"Paris will move to Burgundy":        `"will" does not belong`,
		"Waive remaining builds":             "Waive for each build",
		"Waive 20; Waive":                    "at most 20 builds",
		"A Par - Bur?":                       `"?" does not belong`,
		"A Par <- Bur":                       `"<" does not belong`,
		"A Par - Bur or Gas":                 `"or Gas" does not belong`,
		"A Bog S A Paz, - Ama":               "| error",
		"Cast sds on Ama":                    "province must come before",
		"A Paz casts":                        "cast is unfinished",
		"A Paz casts Ama":                    "casts SPELL",
		"Build":                              "names no province",
		"Build A":                            "names no province",
		"Build 2F Bre":                       `no kind of unit "2F"`,
		"Permit Yig":                         "a power and a canal",
		"Permit Suez":                        "a power and a canal",
		"Spells:":                            "names no spell",
		"Setup 1:":                           "set-up is unfinished",
		"F#0 IND H":                          "count 1, 2, 3",
		"F#99999999999999999999 IND H":       "count 1, 2, 3",
		"Amry Paris to Burgundy":             "did you mean army?",
		"G Lon - Nth":                        `no kind of unit "G"`,
		"A Par S Mar Bur":                    `a dash is missing before "Bur"`,
		"Retreat to Bur":                     "where the unit is and where it goes",
		"All units hold":                     "give each its own",
		"A Par proxy to France":              "no proxies",
		"sds Ama":                            "name the unit that casts",
		"woo":                                "Spells: sds, gate, woo",
		"Premit Yig Suez":                    "did you mean permit?",
		"Permit Yig Suez and Panama":         "| error",
		"I move Par to Bur":                  "on a line of its own",
		"Dak changes":                        "changes into",
		strings.Repeat("A Par - Bur; ", 100): "longer than 1000 bytes",
	} {
		if got := showLine(reader, line); !strings.Contains(got, "error: ") || !strings.Contains(got, want) {
			t.Errorf("%q\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestAnOrderWithAConditionIsNotTaken(t *testing.T) {
	for _, line := range []string{"If France attacks, A Par - Bur", "Do not, A Par - Bur", "A Par - Bur, or else hold", "He said, Par to Bur"} {
		if items := reader.Line(line); len(items) != 1 || items[0].Err == nil || errors.Is(items[0].Err, orders.ErrProse) {
			t.Errorf("%q: got %s", line, showLine(reader, line))
		}
	}
}

func TestProvincesNamedLikeKeywords(t *testing.T) {
	r := orders.NewReader(orders.Names{Provinces: list("Via, To, And, Hold, In, Par, Bur, New, York, New York, Yig, Zone 12"), Powers: list("Yig")})
	for line, want := range map[string]string{
		"A Via - To":                    "move A Via to To",
		"A To to Via via convoy":        "move A To to Via by convoy",
		"A And - Par and A In holds":    "move A And to Par | hold A In",
		"A Hold hold":                   "hold A Hold",
		"Yig: A Yig S Yig A To":         "support Yig A Yig of Yig A To",
		"A New-York":                    "move A New to York",
		"A New York-Zone 12":            "move A New York to Zone 12",
		"Welcome to the game":           "prose",
		"A Par - Hold":                  "error: this can be read in two ways",
		"A To to To to To to To to Par": "error: this can be read in two ways",
	} {
		if got := showLine(r, line); !strings.HasPrefix(got, want) {
			t.Errorf("%q\n got %s\nwant %s", line, got, want)
		}
	}
}

func ExampleReader_Line() {
	reader := orders.NewReader(orders.Names{Provinces: []string{"Paz", "Ama", "Bog"}})
	for _, item := range reader.Line("A(Paz)-Ama; A Bog supports") {
		if item.Err != nil {
			fmt.Printf("%s: %v\n", item.Text, item.Err)
			continue
		}
		fmt.Println(item.Order.Unit.At.Name, "to", item.Order.To.Name)
	}
	// Output:
	// Paz to Ama
	// A Bog supports: the support is unfinished; write A Bog S A PROVINCE, or A Bog S A FROM - TO
}

func BenchmarkLine(b *testing.B) {
	for name, line := range map[string]string{
		"move":    "A Paz - Ama",
		"support": "F CGH S Yig F IND - ARA",
		"prose":   "This message is meant only for the person it names. If that is not you, please",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				reader.Line(line)
			}
		})
	}
}

func FuzzLine(f *testing.F) {
	for _, lines := range spellings {
		f.Add(lines[0])
	}
	awkward := names
	awkward.Provinces = append(list("To, And, Via, F, 1"), names.Provinces...)
	readers := []*orders.Reader{reader, orders.NewReader(awkward)}
	f.Fuzz(func(t *testing.T, line string) {
		for _, r := range readers {
			for _, item := range r.Line(line) {
				o := item.Order
				needsUnit := o.Verb >= orders.Hold && o.Verb <= orders.Disband && o.Verb != orders.Permit
				switch {
				case (item.Err == nil) == (o.Verb == 0):
					t.Errorf("%q: order %s with error %v", line, show(o), item.Err)
				case needsUnit && o.Unit.At.Name == "", (o.Verb == orders.Move || o.Verb == orders.Convoy) && o.To.Name == "":
					t.Errorf("%q: incomplete order %s", line, show(o))
				case item.Text == "" || strings.ContainsAny(item.Text, "\r\n\x00"):
					t.Errorf("%q: text %q", line, item.Text)
				}
			}
		}
	})
}
