package diplomacy

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/diplomacy/command"
)

// The log has two series: all that was done, and what was announced. An
// organiser reads the second, which cannot show even how much was left out.

const theJudge = "judge"

// write adds a line of "time who: what" to a series. It is text, so it cannot fail.
func (g *game) write(series string, count *int, entry string) {
	*count++
	g.call.Records.Put(series+strconv.Itoa(*count), fmt.Appendf(nil, "%s %s", g.call.Now.UTC().Format(time.RFC3339), entry))
}

func (g *game) log(who, what string) { g.write(logSeries, &g.Logged, who+": "+what) }

func (g *game) logPublic(what string) { g.write(newsSeries, &g.Announced, what) }

func (s *session) showLog(st command.Statement) error {
	const usual, most = 100, 5000
	wanted, err := strconv.Atoi(st.Args)
	switch {
	case st.Args == "":
		wanted = usual
	case strings.EqualFold(st.Args, "all"):
		wanted = most
	case err != nil || wanted < 1:
		return errors.New("LOG takes a number of entries, or ALL")
	}
	series, count := logSeries, s.Logged
	if s.who&command.Referee == 0 {
		series, count = newsSeries, s.Announced
	}
	first := max(count-min(wanted, most), 0) + 1
	var text strings.Builder
	fmt.Fprintf(&text, "The last %d of %d entries in the log:\n\n", count-first+1, count)
	for n := first; n <= count; n++ {
		stamp, entry, _ := strings.Cut(string(s.call.Records.Get(series+strconv.Itoa(n))), " ")
		at, err := time.Parse(time.RFC3339, stamp)
		if err != nil {
			return faultf("read %s%d: %w", series, n, err)
		}
		fmt.Fprintf(&text, "%s\n  %s\n", report.When(at, s.zone()), entry)
	}
	s.accept("LOG")
	s.reply.Show(plain(text.String()))
	return nil
}
