package codec

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// unnamed stands for a part of a unit's name that was not given.
const unnamed = "-"

type writer struct{ *mapdata.Map }

func (w writer) province(p mapdata.ID) string { return w.Province(p).Code }

// ref writes a unit as its power, its kind with any number, and its place: "Cthulhu F#2 IND".
func (w writer) ref(ref board.Ref) string {
	if ref == (board.Ref{}) {
		return ""
	}
	kind := cmp.Or(ref.Kind.String(), unnamed)
	if ref.Number != 0 {
		kind += "#" + strconv.Itoa(int(ref.Number))
	}
	return strings.TrimSpace(cmp.Or(ref.Power.String(), unnamed) + " " + kind + " " + w.Label(ref.At))
}

// reader looks up stored names, and keeps the first fault that it meets.
type reader struct {
	m     *mapdata.Map
	codes map[string]mapdata.ID
	err   error
}

func newReader(m *mapdata.Map) *reader {
	r := &reader{m: m, codes: make(map[string]mapdata.ID, m.Len())}
	for _, id := range m.IDs() {
		r.codes[m.Province(id).Code] = id
	}
	return r
}

func (r *reader) need(ok bool, what, text string) {
	if !ok && r.err == nil {
		r.err = fmt.Errorf("no %s %q", what, text)
	}
}

func (r *reader) place(label string) (place mapdata.Place) {
	if label == "" {
		return place
	}
	code, coast, hasCoast := strings.Cut(label, "/")
	id, ok := r.codes[code]
	place.Province = id
	if ok && hasCoast {
		place.Coast, ok = r.m.FindCoast(id, coast)
	}
	r.need(ok, "place", label)
	return place
}

func (r *reader) ref(text string) (ref board.Ref) {
	if text == "" {
		return ref
	}
	power, rest, _ := strings.Cut(text, " ")
	kind, label, _ := strings.Cut(rest, " ")
	kind, number, numbered := strings.Cut(kind, "#")
	ref.At = r.place(label)
	r.need(power == unnamed || ref.Power.UnmarshalText([]byte(power)) == nil, "power", power)
	r.need(kind == unnamed || ref.Kind.UnmarshalText([]byte(kind)) == nil, "kind of unit", kind)
	if numbered {
		n, err := strconv.ParseUint(number, 10, 8)
		r.need(err == nil, "number", number)
		ref.Number = uint8(n)
	}
	return ref
}
