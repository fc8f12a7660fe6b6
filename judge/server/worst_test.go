//go:build unix

package server

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/mail"
)

const hog = "hog@example.org"

// gridMap has outlines of so many points each, which are scribbled if there are more than four.
func gridMap(name, provinces, points int) []byte {
	random := rand.New(rand.NewPCG(uint64(name), 2))
	text := fmt.Appendf(nil, "name = 'Grid %d'\nvictory = 2\n[picture]\nwidth = 1000\nheight = 1000\n", name)
	for i := range provinces {
		x, y := i%32*31, i/32*31
		text = fmt.Appendf(text, "[provinces.P%d]\nname = 'Plot %d'\nkind = 'land'\ncentre = true\narmy = ['P%d', 'P%d']\noutline = [[%d,%d],[%d,%d],[%d,%d],[%d,%d]",
			i, i, (i+1)%provinces, (i+provinces-1)%provinces, x, y, x+31, y, x+31, y+31, x, y+31)
		for range points - 4 {
			text = fmt.Appendf(text, ",[%d,%d]", random.IntN(1000), random.IntN(1000))
		}
		text = append(text, "]\n"...)
		if i < 7 {
			text = fmt.Appendf(text, "home = '%s'\nstart = 'A'\n", []string{"Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"}[i])
		}
	}
	return text
}

func withFile(text string, data []byte) mail.Draft {
	return mail.Draft{Text: text, Files: []mail.File{{Name: "map.toml", Type: "application/octet-stream", Data: data}}}
}

// worstMail holds, for each kind of cost, the nth message of a sender who is after the most of it.
var worstMail = map[string]func(n int) mail.Draft{
	"odds": func(n int) mail.Draft {
		return mail.Draft{Text: strings.Repeat(fmt.Sprintf("ODDS ROLL 100d10*100d10+%d\n", n), 50)}
	},
	"dice": func(int) mail.Draft {
		return mail.Draft{Text: "SIGNON crypt " + password + "\n" + strings.Repeat("SHOOT 999 AUTO 100 DAMAGE 100d1000"+strings.Repeat("+100d1000", 9)+"\n", 50)}
	},
	"passwords": func(n int) mail.Draft {
		var text string
		for i := range 4 {
			text += fmt.Sprintf("CREATE h%d-%d long-word-%[1]d-%[2]d\n", n, i)
		}
		return mail.Draft{Text: text}
	},
	"pictures": func(int) mail.Draft {
		return mail.Draft{Text: strings.Repeat("SIGNON own "+password+"\n"+strings.Repeat("MAP own\n", 5)+"MAP demo\n", 20)}
	},
	"phases": func(n int) mail.Draft {
		return mail.Draft{Text: fmt.Sprintf("CREATE h%d %s\nSTART\n", n, password) + strings.Repeat("PROCESS\n", 30)}
	},
	"scribbled map": func(n int) mail.Draft {
		return withFile(fmt.Sprintf("CREATE h%d %s standard\nSET MAP\nSTART", n, password), gridMap(n, 100, 500))
	},
	"largest map": func(n int) mail.Draft {
		return withFile(fmt.Sprintf("CREATE h%d %s standard\nSET MAP\nSTART", n, password), gridMap(n, 1000, 4))
	},
	"errors": func(int) mail.Draft {
		return mail.Draft{Text: strings.Repeat("SIGNON own "+password+"\n"+strings.Repeat(strings.Repeat("A Pza - Amx;", 10)+"\n", 95), 20)}
	},
	"prose": func(int) mail.Draft {
		return mail.Draft{Text: "SIGNON own " + password + "\n" + strings.Repeat(strings.Repeat("the stars are nearly right over Paz, ", 3)+"\n", 1990)}
	},
	"bytes": func(int) mail.Draft { return withFile("HELP", make([]byte, 17<<20)) },
}

// keepPosting keeps a few of a sender's messages waiting until ctx ends.
func (c *crowd) keepPosting(ctx context.Context, draft func(int) mail.Draft) {
	sender, inbox := mail.NewSender(c.office.Account(hog)), mail.NewInbox(c.account)
	defer sender.Close()
	defer inbox.Close()
	for n := 0; ctx.Err() == nil; {
		if waiting, err := inbox.Waiting(ctx); err != nil || waiting > 8 {
			time.Sleep(50 * time.Millisecond)
			continue
		}
		n++
		d := draft(n)
		d.From, d.To, d.ID, d.Date = hog, LocalAddress, fmt.Sprintf("hog%d@example.org", n), newYear
		raw, err := d.Bytes()
		if err == nil {
			err = sender.Send(ctx, LocalAddress, raw)
		}
		if err != nil && ctx.Err() == nil {
			c.t.Error(err)
			return
		}
	}
}

// heldMB is what the Go runtime holds of the machine's memory.
func heldMB() float64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return float64(samples[0].Value.Uint64()-samples[1].Value.Uint64()) / 1e6
}

// Each operation is a player's orders and their reply, while another sender posts the worst mail that the limits allow.
func BenchmarkWorstSender(b *testing.B) {
	for name, draft := range worstMail {
		b.Run(name, func(b *testing.B) {
			c := newCrowd(b, 100)
			c.closeOffice()
			c.mailDir, c.cost = b.TempDir(), passwords.Standard
			c.openOffice()
			c.serve()
			c.say(hog, "CREATE crypt "+password+" coc\nCREATE own "+password+"\nJOIN own "+password+"\nSTART\nPROCESS")
			ctx, stop := context.WithCancel(b.Context())
			var posting sync.WaitGroup
			posting.Go(func() { c.keepPosting(ctx, draft) })
			var times []time.Duration
			var peak float64
			for b.Loop() {
				times, peak = append(times, c.exchange(c.next())), max(peak, heldMB())
				time.Sleep(20 * time.Millisecond)
			}
			stop()
			posting.Wait()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(peak, "peak-MB")
			reportPercentile(b, times, 50)
			reportPercentile(b, times, 99)
		})
	}
}
