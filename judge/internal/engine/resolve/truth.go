package resolve

// truth is ordered so that min is "and" and max is "or".
type truth int8

const (
	no truth = iota
	maybe
	yes
)

func not(t truth) truth { return yes - t }

// span is a strength that is known only to lie between two bounds.
type span struct{ least, most int }

func exactly(n int) span { return span{n, n} }

func (s span) plus(t span) span { return span{s.least + t.least, s.most + t.most} }

// when is s if the condition holds, and otherwise nothing.
func (s span) when(condition truth) span {
	switch condition {
	case no:
		return span{}
	case maybe:
		return span{0, s.most}
	}
	return s
}

func (s span) exceeds(t span) truth {
	switch {
	case s.least > t.most:
		return yes
	case s.most <= t.least:
		return no
	}
	return maybe
}
