package tournament

import (
	"encoding/json"
	"io"
)

type figures struct {
	Games int            `json:"games"`
	Wins  map[string]int `json:"wins"`
	Solos *int           `json:"solos,omitempty"` // only for a lone bot
}

func (t *tournament) writeJSON(out io.Writer, games []*game) error {
	f := figures{Games: len(games), Wins: map[string]int{}}
	for name, s := range t.standings(games, t.byPower) {
		f.Wins[name] = s.wins
	}
	if t.Against != "" {
		f.Solos = new(solos(games))
	}
	return json.NewEncoder(out).Encode(f)
}

// solos counts the games that the lone bot won outright.
func solos(games []*game) (n int) {
	for _, g := range games {
		if g.outright && g.winner == g.lone {
			n++
		}
	}
	return n
}
