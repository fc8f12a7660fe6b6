package engine

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
)

// counted are the keys that ODDS reports.
var counted = []string{
	"total", "success", "successes", "level", "winner", "loss", "insanity",
	"entry", "wounds", "hits", "damage", "state", "healed", "improved",
}

// wordOrder is the order in which a histogram lists values that are not numbers.
var wordOrder = strings.Fields(`true false critical extreme hard none regular failure fumble major death a b tie
	repressed pending temporary underlying indefinite permanent ok unconscious dying dead impaired undrivable wrecked`)

const (
	maxBars  = 21
	barWidth = 24
	// rare is how much of each tail a long histogram gathers into its end bar.
	rare = 0.0005
)

// A spread gives the chance of each value of one key: all numbers, or all not.
type spread struct {
	numbers map[int]float64
	words   map[string]float64
}

func (s spread) add(value any, p float64) {
	switch value := value.(type) {
	case int:
		s.numbers[value] += p
	case string:
		s.words[value] += p
	default:
		s.words[fmt.Sprint(value)] += p
	}
}

func odds(j job) (play.Keys, error) {
	x := j.scene
	spreads := map[string]spread{}
	err := dice.Count(x.Dice, j.action, func(keys play.Keys, p float64) {
		for _, key := range counted {
			if value, ok := keys[key]; ok {
				if spreads[key].words == nil {
					spreads[key] = spread{map[int]float64{}, map[string]float64{}}
				}
				spreads[key].add(value, p)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if len(spreads) == 0 {
		return nil, fmt.Errorf("%s has no result whose chances ODDS counts; try it on ROLL, CHECK, ATTACK or SAN", j.verb)
	}
	x.Unsay()
	chances, means := play.Keys{}, play.Keys{}
	for _, key := range counted {
		switch s := spreads[key]; {
		case len(s.words) > 0:
			chances[key] = s.words
			x.Say("%s:\n%s", key, histogram(s.wordBars()))
		case len(s.numbers) > 0:
			values := slices.Sorted(maps.Keys(s.numbers))
			mean := 0.0
			for _, value := range values {
				mean += float64(value) * s.numbers[value]
			}
			chances[key], means[key] = s.numbers, mean
			x.Say("%s (mean %.2f):\n%s", key, mean, histogram(s.numberBars(values)))
		}
	}
	return play.Keys{"odds": chances, "mean": means}, nil
}

type bar struct {
	label string
	p     float64
}

func (s spread) wordBars() (bars []bar) {
	for _, word := range slices.SortedFunc(maps.Keys(s.words), func(a, b string) int {
		return cmp.Or(slices.Index(wordOrder, a)-slices.Index(wordOrder, b), strings.Compare(a, b))
	}) {
		bars = append(bars, bar{word, s.words[word]})
	}
	return bars
}

// numberBars gives a bar to each value or, if they are many, to each of some equal ranges.
func (s spread) numberBars(values []int) (bars []bar) {
	group := func(int) int { return 0 }
	if len(values) > maxBars {
		low, high := s.pastTail(slices.All(values)), s.pastTail(slices.Backward(values))
		width := (high-low)/maxBars + 1
		group = func(value int) int { return (min(max(value, low), high) - low) / width }
	}
	for len(values) > 0 {
		n, p := 1, s.numbers[values[0]]
		for ; len(s.numbers) > maxBars && n < len(values) && group(values[n]) == group(values[0]); n++ {
			p += s.numbers[values[n]]
		}
		label := fmt.Sprint(values[0])
		if n > 1 {
			label += fmt.Sprint(" to ", values[n-1])
		}
		bars, values = append(bars, bar{label, p}), values[n:]
	}
	return bars
}

func (s spread) pastTail(values iter.Seq2[int, int]) (value int) {
	tail := 0.0
	for _, value = range values {
		tail += s.numbers[value]
		if tail > rare {
			break
		}
	}
	return value
}

func histogram(bars []bar) string {
	width, tallest := 0, 0.0
	for _, b := range bars {
		width, tallest = max(width, len(b.label)), max(tallest, b.p)
	}
	var lines []string
	for _, b := range bars {
		share := fmt.Sprintf("%.2f%%", 100*b.p)
		switch {
		case share == "0.00%":
			share = "<0.01%"
		case share == "100.00%" && len(bars) > 1:
			share = ">99.99%"
		}
		line := fmt.Sprintf("  %*s %7s %s", width, b.label, share, strings.Repeat("#", int(math.Round(barWidth*b.p/tallest))))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return strings.Join(lines, "\n")
}
