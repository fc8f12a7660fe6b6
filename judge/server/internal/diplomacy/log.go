package diplomacy

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// A logbook has two series: all that was done, and what was announced. An
// organiser reads the second, which cannot show even how much was left out.
type logbook struct {
	Logged    int `json:"logged"`
	Announced int `json:"announced"`

	call *hosted.Call
}

const theJudge = "judge"

// write adds a line of "time who: what" to a series. It is text, so it cannot fail.
func (l *logbook) write(series string, count *int, entry string) {
	*count++
	l.call.Records.Put(series+strconv.Itoa(*count), fmt.Appendf(nil, "%s %s", l.call.Now.UTC().Format(time.RFC3339), entry))
}

func (l *logbook) log(who, what string) { l.write(logSeries, &l.Logged, who+": "+what) }

func (l *logbook) logPublic(what string) { l.write(newsSeries, &l.Announced, what) }

func (h rulingHandlers) showLog(st syntax.Statement) error {
	const usual, most = 100, 5000
	wanted, err := strconv.Atoi(st.Args)
	switch {
	case st.Args == "":
		wanted = usual
	case strings.EqualFold(st.Args, "all"):
		wanted = most
	case err != nil || wanted < 1:
		return hosted.Mistake("LOG takes a number of entries, or ALL")
	}
	series, count := logSeries, h.logbook.Logged
	if !h.sender.who.Has(command.Referee) {
		series, count = newsSeries, h.logbook.Announced
	}
	first := max(count-min(wanted, most), 0) + 1
	var text strings.Builder
	fmt.Fprintf(&text, "The last %d of %d entries in the log:\n\n", count-first+1, count)
	for n := first; n <= count; n++ {
		stamp, entry, _ := strings.Cut(string(h.call.Records.Get(series+strconv.Itoa(n))), " ")
		at, err := time.Parse(time.RFC3339, stamp)
		if err != nil {
			return fmt.Errorf("read %s%d: %w", series, n, err)
		}
		fmt.Fprintf(&text, "%s\n  %s\n", wording.When(at, h.sender.zone()), entry)
	}
	h.sender.accept("LOG")
	h.sender.reply.Show(plain(text.String()))
	return nil
}
