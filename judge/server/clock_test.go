package server

import (
	"strings"
	"testing"
	"time"
)

func TestDowntimeIsStillGivenBackAfterTheClockWasAhead(t *testing.T) {
	const day, year = 24 * time.Hour, 365 * 24 * time.Hour
	for name, whileRunning := range map[string]bool{"put right while stopped": false, "put right while running": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.start()
			r.say(gm, "CREATE demo "+password+" standard")
			r.say(yig, "JOIN demo "+password+" England")
			r.say(gm, signOn+"START")
			r.stop()
			r.pass(year)
			r.start()
			r.catchUp()
			r.awaitStatus("deadline Sat 4 Jan 2031")

			if whileRunning {
				r.pass(-year)
			} else {
				r.stop()
				r.pass(-year)
				r.start()
			}
			r.catchUp()
			r.awaitStatus("the clock went back by 8760h")
			r.awaitStatus("Spring 1901 Movement, deadline Fri 4 Jan 2030")

			r.stop()
			r.pass(10 * day)
			r.start()
			r.catchUp()
			if status := r.status(); !strings.Contains(status, "Spring 1901 Movement, deadline Mon 14 Jan 2030") {
				t.Errorf("ten days were not given back:\n%s", status)
			}
			r.verify()
		})
	}
}

func TestStatusShowsAClockThatWasAheadBeforeTheJudgeHasRun(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.pass(time.Since(newYear) + 48*time.Hour)
	r.startLedger()
	r.stop()
	if status := r.status(); !strings.Contains(status, "CLOCK WRONG: the clock is 48h0m") && !strings.Contains(status, "CLOCK WRONG: the clock is 47h") {
		t.Errorf("the status is:\n%s", status)
	}
}
