package deal

import (
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// arrivalWords come before the province that a unit moves to.
const arrivalWords = "-|to|into|onto|on|against|take|attack|enter"

// help gives the kind of help that a clause speaks of, if any, and where its verb stands.
func (p phrase) help() (kind Kind, verb int) {
	for i := range p {
		inOrder := p[i+1:].places() != nil && (i == 0 || p[i-1].province != 0) // as in "A Ven S A Mar - Pie"
		switch {
		case p[i:].opens(convoyWords), inOrder && p[i].text == "c":
			return Convoy, i
		case p[i:].opens("help"):
			if p.places() != nil && !p.has(keepWords+"|"+convoyWords) {
				return Support, i
			}
		case p[i:].opens(supportWords), inOrder && p[i].text == "s":
			return Support, i
		}
	}
	return "", 0
}

func (p phrase) places() []int {
	return p.provinces(arrivalWords+"|"+supportWords+"|"+convoyWords+"|a|f|b|s|c|army|fleet|in|at|from|with|my|your", "-|s|c|supports|convoys|hold|h")
}

// offers reports whether the writer is the one who would do what a verb says.
func (p phrase) offers(verbs string) bool {
	before := p[:max(0, p.find(verbs))]
	return before.has("i|ill|id|let me") && !before.has("you|your|need|want|like|ask|request|have|get|use|could do|may i|can i|could i")
}

// help reads a request for a support or convoy, or an offer of one. The board tells which province plays which part.
func (r *reading) help(p phrase, kind Kind, verb int) ([]Deal, error) {
	d := Deal{Kind: kind, With: r.writer, Gives: !p.offers(p[verb].text)}
	var stands []mapdata.ID
	for n, i := range p.places() {
		at := p[i].province
		if p.follows(i, arrivalWords) && i > verb && d.To == 0 {
			d.To = at
			continue
		}
		stands = append(stands, at)
		if n == 0 && i < verb && UnitOf(r.View, r.writer, at) != nil && !p[verb:].has("me|my|it") && !p[:verb].has("need|needs|want|wants") {
			d.Gives = false
		}
	}
	helper, helped := r.reader, r.writer
	if !d.Gives {
		helper, helped = helped, helper
	}
	for _, at := range stands {
		switch {
		case d.At == 0 && UnitOf(r.View, helped, at) != nil:
			d.At = at
		case UnitOf(r.View, helper, at) != nil:
			d.By = append(d.By, at)
		case d.At == 0:
			d.At = at
		case d.To == 0:
			d.To = at
		}
	}
	if d.To == 0 && p.has("me|you") && UnitOf(r.View, helped, d.At) == nil { // as in "support me in Munich"
		d.At, d.To = 0, d.At
	}
	if d.At == 0 && kind == Support {
		d.At = r.onlyAttacker(helped, d.To)
	}
	if d.At == 0 || d.At == d.To || d.To == 0 && kind == Convoy {
		return nil, fmt.Errorf("for a %s, say where the unit stands and where it goes", kind)
	}
	return []Deal{d}, nil
}

// onlyAttacker gives where a power's one unit stands that could move to a province, or 0 if it has none or several.
func (r *reading) onlyAttacker(power board.Power, to mapdata.ID) mapdata.ID {
	var able []mapdata.ID
	for _, u := range r.Units {
		if u.Power == power && slices.ContainsFunc(r.Steps(u), func(p mapdata.Place) bool { return p.Province == to }) {
			able = append(able, u.At.Province)
		}
	}
	if len(able) != 1 {
		return 0
	}
	return able[0]
}
