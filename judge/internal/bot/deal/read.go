package deal

import (
	"errors"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
)

// Limits on what is read of one message.
const (
	mostText       = 4000 // characters
	mostStatements = 8
)

// Act is what a statement does.
type Act uint8

// The acts.
const (
	Proposes Act = iota + 1
	Accepts
	Refuses
	Cancels // gives notice
)

// Statement is one thing that a message says to a bot.
type Statement struct {
	Act Act
	// Deals are as the reader would hold them. Those proposed stand or fall together. With none, all deals are cancelled.
	Deals []Deal
	// Problem says what a proposal lacks, in words for its writer.
	Problem error
}

// The expressions that the reader goes by.
const (
	peaceWords    = "peace|truce|ceasefire|cease - fire|armistice|nonaggression|non - aggression|non aggression|friends|friendship|pact"
	allianceWords = "alliance|ally|allies|allied|join forces|join me|team up|gang up|unite|work together|combine|coalition"
	fightWords    = "attack|attacking|fight|fighting|war|hostilities|invade|crush|stop|destroy"
	zoneWords     = "dmz|dmzs|dmzed|demilitarise|demilitarize|demilitarised|demilitarized|demilitarising|demilitarizing|buffer"
	emptyWords    = "empty|neutral|vacant|unoccupied|clear|alone|out of|away from|free of|open"
	keepWords     = "keep|keeps|keeping|kept|leave|leaves|leaving|left|stay|stays|staying|remain|remains|make"
	enterWords    = "enter|enters|move|moves|go|goes|occupy|occupies"
	supportWords  = "support|supports|supporting|supported|help|back me"
	convoyWords   = "convoy|convoys|convoying|convoyed|ferry|carry|transport"
	permitWords   = "permit|permits|permission|passage|canal|through|pass"
	dealWords     = "deal|deals|agreement|agreements|everything|" + peaceWords + "|" + allianceWords + "|" + zoneWords + "|" + permitWords
	keyWords      = dealWords + "|" + fightWords + "|" + emptyWords + "|" + supportWords + "|" + convoyWords

	negations   = "not|no|never|neither|nor|nobody|dont|wont|cant|cannot|doesnt|didnt|shant|isnt|refuse|reject|decline|without|forget|impossible"
	invitations = "why not|why dont|wont you|cant we|cant you|no more war|how about|dont you think|or not"
	hindsight   = "broke|broken|violated|betrayed|thanks for|thank you for|promised|did|had|you were|last"
	conditions  = "if|provided|in return|in exchange|as long as"
	cancelWords = "cancel|cancels|cancelled|canceled|cancelling|terminate|revoke|renounce|give notice|giving notice"
	endWords    = "end our|end the|end all|end my|ending our|ending the|withdraw from|is off|are off|is over|call off|no longer"
	yesWords    = "yes|agreed|agree|accept|accepted|ok|okay|deal|done|sure|very well|sounds good|i agree|i accept|its a deal|we have a deal"
	noWords     = "no|nope|never|declined|decline|refused|i decline|i refuse|i reject"
)

// Read finds what a message says to a bot, given an observer's view. It passes over whatever it is not sure of.
func Read(public *view.View, reader, writer board.Power, text string) (statements []Statement) {
	r := reading{View: public, reader: reader, writer: writer}
	for _, sentence := range newGlossary(public).sentences(wording.Clip(text, mostText)) {
		var said []Statement
		for _, clause := range sentence.clauses() {
			said = append(said, r.clause(clause)...)
			if others := r.others(clause); others != nil {
				r.lastNamed = clause[others[len(others)-1]].power
			}
		}
		switch {
		case sentence.has("unless"):
			said = nil
		case sentence.has(conditions):
			said = conditional(said)
		case sentence.has("but") || len(said) > 1:
			said = slices.DeleteFunc(said, func(s Statement) bool { return s.Act == Accepts && (sentence.has("but") || sentence.has(negations)) })
		}
		statements = append(statements, said...)
	}
	return statements[:min(len(statements), mostStatements)]
}

// conditional joins a sentence's proposals into one, and drops whatever else it says only on a condition.
func conditional(said []Statement) []Statement {
	all := Statement{Act: Proposes}
	for _, s := range said {
		if s.Problem != nil {
			return []Statement{s}
		}
		if s.Act == Proposes {
			all.Deals = append(all.Deals, s.Deals...)
		}
	}
	if all.Deals == nil {
		return nil
	}
	return []Statement{all}
}

// clauses parts a sentence at its commas and conjunctions, but not within a list or a single request.
func (p phrase) clauses() (clauses []phrase) {
	start := 0
	for i := range p {
		rest := p[i+1:]
		inList := len(rest) > 0 && rest[0].province != 0 && !rest.has(supportWords+"|"+convoyWords) && p[start:i].has(keyWords+"|"+keepWords) && rest[1:].endsList()
		switch {
		case p[i:].opens(",") && !inList, p[i:].opens("but|because|so|if|then|provided"),
			p[i:].opens("and") && !inList && p[start:i].has(keyWords) && rest.has(keyWords):
			clauses, start = append(clauses, p[start:i]), i+1
		}
	}
	return append(clauses, p[start:])
}

// reading is one message being read.
type reading struct {
	*view.View
	reader, writer board.Power
	lastNamed      board.Power // the third power that "him" or "them" would mean
}

// others gives where third powers are named.
func (r *reading) others(p phrase) (found []int) {
	for i, w := range p {
		if w.power != board.Nobody && w.power != r.reader && w.power != r.writer {
			found = append(found, i)
		}
	}
	return found
}

func (r *reading) clause(p phrase) []Statement {
	negated := p.has(negations) && !p.has(invitations)
	switch {
	case p.has(hindsight), r.gossips(p):
		return nil
	case p.has(cancelWords), p.has(endWords) && p.has(dealWords) && !p.has(fightWords):
		if negated && !p.has("no longer") {
			return nil
		}
		named, _ := r.proposals(p)
		return []Statement{{Act: Cancels, Deals: named}}
	case negated:
		return r.negative(p)
	}
	deals, err := r.proposals(p)
	switch {
	case err != nil:
		return []Statement{{Act: Proposes, Problem: err}}
	case deals == nil && p.opens(yesWords) && len(p) <= 4:
		return []Statement{{Act: Accepts}}
	}
	return propose(deals)
}

// gossips reports whether a clause is about what a third power does, or about a deal with one.
func (r *reading) gossips(p phrase) bool {
	return slices.ContainsFunc(r.others(p), func(i int) bool {
		return i < p.find(keyWords) && !p.follows(i, "against") || p.follows(i, "with|between") && !p.has(fightWords)
	})
}

// negative reads a clause with a "not" in it, which proposes something only if what it rules out is a fight or a move.
func (r *reading) negative(p phrase) []Statement {
	mutual := p.has("lets|let us|we|us|each other|neither|one another|and i wont|and i will not|you dont attack|you do not attack|not to attack you|war with you")
	switch {
	case p.has(dealWords + "|" + supportWords + "|" + convoyWords), p.opens(noWords) && len(p) <= 2 && !p.has("problem|war|worries"):
		return []Statement{{Act: Refuses}}
	case p.has(fightWords) && mutual && r.others(p) == nil && !p.has("stop"):
		return propose([]Deal{{Kind: Peace, With: r.writer}})
	case p.has(enterWords) && (mutual || p.opens("please|dont|do not")):
		deals, _ := r.zones(p)
		return propose(deals)
	}
	return nil
}

func propose(deals []Deal) (statements []Statement) {
	for _, d := range deals {
		statements = append(statements, Statement{Act: Proposes, Deals: []Deal{d}})
	}
	return statements
}

func (r *reading) proposals(p phrase) ([]Deal, error) {
	if canal, named := r.canal(p); named && p.has(permitWords+"|use|open|let|allow") && !p.has(convoyWords) {
		return []Deal{{Kind: Permit, With: r.writer, Canal: canal, Gives: !p.offers(permitWords + "|let|allow|open")}}, nil
	}
	if kind, verb := p.help(); kind != "" && (r.others(p) == nil || p.places() != nil) {
		return r.help(p, kind, verb)
	}
	together := p.has("lets|let us|we|together|help|join|with me")
	switch {
	case p.has(zoneWords):
		return r.zones(p)
	case p.has(emptyWords) && p.has(keepWords) && !p.has("each other alone"):
		deals, _ := r.zones(p)
		return deals, nil
	case p.has("against you|against me|against us"):
		return nil, nil
	case p.has(allianceWords), p.has(peaceWords) && p.has("against"), together && p.has(fightWords+"|against") && r.others(p) != nil:
		return r.alliances(p)
	case p.has(peaceWords), p.has("stop fighting|stop attacking|end the war|end this war|end our war|no more war|each other alone") && r.others(p) == nil:
		return []Deal{{Kind: Peace, With: r.writer}}, nil
	case p.has("permit|canal"):
		return nil, r.whichCanal()
	}
	return nil, nil
}

func (r *reading) alliances(p phrase) (deals []Deal, err error) {
	for _, i := range r.others(p) {
		deals = append(deals, Deal{Kind: Alliance, With: r.writer, Against: p[i].power})
	}
	switch {
	case deals != nil:
		return deals, nil
	case !p.has("against|versus|vs"):
		return []Deal{{Kind: Peace, With: r.writer}}, nil
	case p.has("him|her|them|it") && r.lastNamed != board.Nobody:
		return []Deal{{Kind: Alliance, With: r.writer, Against: r.lastNamed}}, nil
	}
	// The last word may be a power's letter, or the start of its name.
	named := notation.MatchPower(r.Roster(), p[len(p)-1].text).Power
	if p.follows(len(p)-1, "against|versus|vs") && !p.has("it") && r.others(phrase{{power: named}}) != nil {
		return []Deal{{Kind: Alliance, With: r.writer, Against: named}}, nil
	}
	return nil, errors.New("name the power that the alliance is against")
}

func (r *reading) zones(p phrase) (deals []Deal, err error) {
	named := p.provinces(zoneWords+"|"+keepWords+"|"+enterWords+"|in|into|of|on|at|for|from", emptyWords)
	if named == nil {
		named = p.provinces("make", zoneWords+"|a dmz|as a")
	}
	for _, i := range named {
		deals = append(deals, Deal{Kind: DMZ, With: r.writer, At: p[i].province})
	}
	if deals != nil {
		return deals, nil
	}
	// The last word may be the start of a name, or a slip for one.
	if last := len(p) - 1; p.follows(last, zoneWords+"|in") {
		at, err := r.Map.Find(p[last].written)
		if err != nil {
			return nil, err
		}
		return []Deal{{Kind: DMZ, With: r.writer, At: at}}, nil
	}
	return nil, errors.New("name the province for the DMZ")
}

func (r *reading) canal(p phrase) (index uint8, named bool) {
	for i, canal := range r.Map.Canals() {
		for from := range p {
			name := ""
			for _, w := range p[from:min(len(p), from+3)] {
				name += w.text
				if name == fold(canal.Name) {
					return uint8(i), true
				}
			}
		}
	}
	return 0, false
}

func (r *reading) whichCanal() error {
	var names []string
	for _, canal := range r.Map.Canals() {
		names = append(names, canal.Name)
	}
	if names == nil {
		return errors.New("this map has no canal that needs a permit")
	}
	return errors.New("name the canal: " + wording.Series(names, "or"))
}
