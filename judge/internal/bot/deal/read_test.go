package deal

import (
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

func publicView(t testing.TB, text string) *view.View {
	t.Helper()
	s, err := script.Parse([]byte(strings.ReplaceAll(text, "; ", "\n")), nil)
	if err != nil {
		t.Fatal(err)
	}
	steps, _, err := s.Play()
	if err != nil {
		t.Fatal(err)
	}
	return steps[0].Turn.Before().ViewFor(board.Observer)
}

const europe = "VARIANT standard; UNITS France: A Mar, A Bur, F Lyo, A Spa; UNITS Italy: A Tyr, A Ven, F Wes, A Tus; UNITS Germany: A Mun; TURN Spring 1901 Movement"

// gist writes what was read, as the reader would put it.
func gist(v *view.View, reader, writer board.Power, text string) string {
	var parts []string
	for _, s := range Read(v, reader, writer, text) {
		var titles []string
		for _, d := range s.Deals {
			titles = append(titles, d.Title(v, reader))
		}
		part := map[Act]string{Accepts: "yes", Refuses: "no", Cancels: "cancel "}[s.Act] + strings.Join(titles, " + ")
		if s.Problem != nil {
			part = "problem: " + s.Problem.Error()
		}
		parts = append(parts, strings.TrimSpace(part))
	}
	return strings.Join(parts, "; ")
}

func TestWhatFranceSaysToItaly(t *testing.T) {
	v := publicView(t, europe)
	for want, texts := range map[string][]string{
		"peace between us": {
			"Peace", "peace?", "PEACE", "Shall we make peace?", "Dear Italy,\n\nI would like a truce.\n\nYours, France", "Let's not attack each other.",
			"I propose a non-aggression pact", "Why don't we be friends?", "Shall we be allies?", "Let's end this war", "I want peace with you",
			"I won't attack you if you don't attack me.", "How about a ceasefire until the end of 1902?", "Peace between France and Italy",
			"No hard feelings. Peace?", "Do you want peace or not?", "Let us leave each other alone", "I don't want a war with you",
		},
		"an alliance against Germany": {
			"Alliance against Germany", "ally vs Germany", "Let’s attack Germany together!", "Would you join me against the Germans?",
			"Germany is a menace, so let us team up against him.", "Help me fight Germany", "Shall we gang up on Germany?", "Against Germany we should unite",
			"Let us ally against Germany, not each other", "Alliance: Germany", "ally against Ger", "Attack Germany with me",
			"Don't you think we should ally against Germany?",
		},
		"a DMZ in Piedmont (Pie)": {
			"DMZ Piedmont", "dmz pie", "DMZ PIE", "DMZ: Pie", "Pie DMZ", "DMZ Pied", "Can we DMZ Pie?", "can we have a dmz in pie to avoid a war", "Let's keep Piedmont empty.",
			"Shall we both stay out of Piedmont this year?", "I suggest that we demilitarise Piedmont.", "Please don't move to Piedmont, and I won't either.",
			"It would be good for both of us, I think, if we were able to agree on a DMZ in\nPiedmont.", "Neither of us enters Piedmont, all right?", "Could Piedmont be a demilitarized zone?",
		},
		"a DMZ in English Channel (Eng)":                         {"Shall we leave the Channel empty?", "DMZ the English Channel", "DMZ ENG"},
		"a DMZ in St Petersburg (Stp)":                           {"DMZ St. Petersburg", "DMZ Stp/nc"},
		"a DMZ in Piedmont (Pie); a DMZ in Tyrrhenian Sea (Tys)": {"DMZ Pie, Tys", "dmz pie and tys", "DMZ Pie\nDMZ Tys", "Keep Piedmont and the Tyrrhenian Sea empty"},
		"peace between us; a DMZ in Piedmont (Pie)":              {"Peace, and a DMZ in Pie", "I offer peace and a DMZ in Piedmont"},
		"my support for A Bur - Mun": {
			"Support A Bur - Mun", "support bur-mun", "A Tyr S A Bur - Mun", "S Bur - Mun", "Please support me into Munich.", "Help me take Munich", "Support me in Munich",
			"Could your army in Tyrolia support my army from Burgundy to Munich?", "Will you support my attack on Munich from Burgundy?",
			"I need your support for Bur -> Mun", "Support Burgundy into Munich with your army in Tyrolia", "Support me into Munich against Germany",
		},
		"my support for F Lyo to hold": {"Support F Lyo", "Please support my fleet in the Gulf of Lyon", "F Wes S F Lyo H"},
		"your support for A Tyr - Mun": {"I will support A Tyr - Mun", "A Bur S A Tyr - Mun", "I can support you into Munich"},
		"my convoy for A Spa - Tun":    {"Convoy A Spa - Tun", "F Wes C A Spa - Tun", "Would you carry my army from Spain to Tunis?"},

		"my support for A Bur - Mun + a DMZ in Piedmont (Pie)": {"If you support Bur - Mun, I will stay out of Piedmont"},

		"yes":                            {"Yes", "Agreed.", "OK!", "I accept", "It's a deal", "Yes please"},
		"no":                             {"No", "No deal", "Peace is impossible", "I don't want peace", "No DMZ in Piedmont", "I will not support A Tyr - Mun", "I cannot agree to an alliance against Germany"},
		"cancel":                         {"Cancel", "Our deal is off", "I give notice"},
		"cancel peace between us":        {"Cancel peace", "I end our peace", "The truce is over"},
		"cancel a DMZ in Piedmont (Pie)": {"Cancel the DMZ in Piedmont"},

		"problem: name the province for the DMZ":                              {"Can we have a DMZ?"},
		"problem: name the power that the alliance is against":                {"Alliance against Prussia"},
		"problem: this map has no canal that needs a permit":                  {"Permit me through Suez"},
		"problem: for a support, say where the unit stands and where it goes": {"Support me"},

		"": {
			"Lovely weather in Berlin, I hear.", "Munich is empty", "Germany and Austria have an alliance against you", "I have peace with England",
			"England wants a DMZ in the Channel", "You broke our peace", "Thanks for the support", "This means war", "I will attack you",
			"Yes, but not yet", "Peace, unless you move", "Is there an alliance against me?", "", "?!", ", - ,",
		},
	} {
		for _, text := range texts {
			if got := gist(v, board.Italy, board.France, text); got != want {
				t.Errorf("%q is read as %q, want %q", text, got, want)
			}
		}
	}
}

func TestCanalsAndCodesThatAreWords(t *testing.T) {
	v := publicView(t, "VARIANT cthulhoid; UNITS Yig: F EMS; UNITS Glaaki: A Cai; TURN Spring 1931 Movement")
	for text, want := range map[string]string{
		"Permit Suez":                           "my permit for your units to use the Suez canal",
		"PERMIT Yig Suez":                       "my permit for your units to use the Suez canal",
		"May I pass through the Suez Canal?":    "my permit for your units to use the Suez canal",
		"Will you let my fleet use Panama?":     "my permit for your units to use the Panama canal",
		"I will let you through Suez":           "your permit for my units to use the Suez canal",
		"Open the canal":                        "problem: name the canal: ",
		"Can we keep the Red Sea empty?":        "a DMZ in Red Sea (RED)",
		"I was hoping we can DMZ Mad":           "a DMZ in Madrid (Mad)",
		"Great Cthulhu grows; ally against him": "an alliance against Cthulhu",
	} {
		if got := gist(v, board.Glaaki, board.Yig, text); !strings.HasPrefix(got, want) || strings.Contains(got, ";") {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

func TestTheExamplesAreUnderstood(t *testing.T) {
	v := publicView(t, europe)
	for _, line := range Examples(v, board.Italy, board.France) {
		if said := Read(v, board.Italy, board.France, line); len(said) != 1 || said[0].Act != Proposes {
			t.Errorf("%q is read as %+v", line, said)
		}
	}
}

func FuzzRead(f *testing.F) {
	m, _ := mapdata.Builtin("standard")
	position, err := judge.Start(board.Standard.Rules(), m, 1)
	if err != nil {
		f.Fatal(err)
	}
	v := position.ViewFor(board.Observer)
	for _, seed := range []string{"DMZ Pie, Tyr", "If you support Mar - Pie, peace", "F Nap C A Mar - Tun", "cancel the alliance against Germany", "in the"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range Read(v, board.Italy, board.France, text) {
			for _, d := range s.Deals {
				if !d.Stands() {
					d, _ = d.Staff(v, board.Italy)
				}
				if d.With != board.France || d.Title(v, board.Italy) == "" || d.Terms(v, board.Italy) == "" {
					t.Errorf("%q gives %+v", text, d)
				}
			}
		}
	})
}
