package orders

import (
	"slices"
	"strings"
	"testing"
)

func TestEachShapeOfAnAttemptIsNeededForItsExample(t *testing.T) {
	r := NewReader(Names{
		Provinces: strings.Fields("Paris Burgundy London Rome"), Powers: []string{"Yig"}, Spells: []string{"sds", "gate"}, Canals: []string{"Suez"},
	})
	all := attempts
	t.Cleanup(func() { attempts = all })
	for i, a := range all {
		attempts = all
		with := r.Line(a.example)
		attempts = slices.Concat(all[:i], all[i+1:])
		if without := r.Line(a.example); allProse(with) || !allProse(without) {
			t.Errorf("%q reads as %v with %s, and as %v without it", a.example, with, a.shape, without)
		}
	}
}
