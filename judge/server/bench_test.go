//go:build unix

package server

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/store"
)

// A crowd is a folder of copies of one Cthulhoid game in Spring 1932, with seven players and a GM.
type crowd struct {
	*rig
	games  int
	orders map[string]string
	turn   int
}

func copyName(n int) string { return fmt.Sprintf("g%05d", n) }

func newCrowd(b *testing.B, games int) *crowd {
	c := &crowd{rig: newRig(b), games: games, orders: map[string]string{}}
	c.startGame()
	c.playTo("Spring 1932")
	c.pass(time.Hour)
	c.catchUp()
	position := c.position()
	for _, power := range powers {
		c.orders[power] = ordersFor(position, power)
	}
	c.stop()
	// The post office keeps its mail in the heap that is to be measured.
	c.closeOffice()
	c.openOffice()
	c.options.Log = nil

	db, err := store.Open(c.dir, store.Options{})
	must(b, err)
	for first := 0; first < games; first += 100 {
		must(b, db.Update(func(tx *store.Tx) error {
			for n := first; n < min(first+100, games); n++ {
				copyGame(tx, copyName(n))
				remember(tx, n, games)
			}
			return nil
		}))
	}
	must(b, db.Close())
	return c
}

// copyGame stores demo again under another name.
func copyGame(tx *store.Tx, name string) {
	table, _ := store.Tables.Get(tx, "demo")
	head, _ := store.Heads.Get(tx, "demo")
	listing, _ := store.Listings.Get(tx, "demo")
	store.Tables.Put(tx, name, table)
	store.Heads.Put(tx, name, bytes.ReplaceAll(head, []byte(`"demo"`), []byte(`"`+name+`"`)))
	store.Listings.Put(tx, name, listing)
	store.Due.Put(tx, store.TimeKey(table.Due)+name, nil)
	for key, record := range store.Records.All(tx, "demo\x00") {
		store.Records.Put(tx, name+strings.TrimPrefix(key, "demo"), record)
	}
	for address := range table.Accounts {
		store.Seats.Put(tx, address+"\x00"+name, nil)
	}
}

// remember stores as many handled messages and sent mails as a game so far along has.
// The keys spread as digests do, but are written in order, which is far quicker.
func remember(tx *store.Tx, game, games int) {
	const mails = 128
	for i := range mails {
		key := fmt.Sprintf("%016x%012d", math.MaxUint64/uint64(games*mails)*uint64(game*mails+i), 0)
		store.Threads.Put(tx, key, store.Thread{To: yig, Table: copyName(game), Kind: "report", Sent: newYear})
		if i%2 == 0 {
			store.Seen.Put(tx, key, nil)
		}
	}
}

// next gives a message with all of one power's orders, each time for another game.
func (c *crowd) next() (from string, raw []byte) {
	const stride = 7919 // a prime, so that neighbours in time are far apart on disk
	c.turn++
	power := powers[c.turn%len(powers)]
	return addressOf(power), c.write(addressOf(power), "SIGNON "+copyName(c.turn*stride%c.games)+" "+password+"\n"+c.orders[power])
}

func heapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// cpuUsed is steadier than the clock on a busy machine.
func cpuUsed(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Each operation is one message: read, carried out, committed, and its reply written and synced.
func BenchmarkDeliver(b *testing.B) {
	for _, games := range []int{100, 10_000} {
		b.Run(fmt.Sprint(games, " games"), func(b *testing.B) {
			c, out := newCrowd(b, games), b.TempDir()
			judge, err := Open(c.dir, c.options)
			must(b, err)
			defer judge.Close()
			first, before := c.serial+1, cpuUsed(b)
			must(b, judge.Deliver(b.Context(), func(yield func([]byte, error) bool) {
				for b.Loop() {
					if _, raw := c.next(); !yield(raw, nil) {
						return
					}
				}
				b.StartTimer() // the last batch is still to be handled
			}, out))
			b.StopTimer()
			b.ReportMetric((cpuUsed(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "messages/s")
			b.ReportMetric(heapMB(), "heap-MB")
			wantAnsweredOnce(b, lettersIn(b, out), first, c.serial)
		})
	}
}

// Each operation starts the judge on 10,000 games, and lasts until it has read its mailbox and has nothing left to do.
func BenchmarkStart(b *testing.B) {
	c := newCrowd(b, 10_000)
	for b.Loop() {
		c.stop()
		c.start()
		c.catchUp()
	}
	file, err := os.Stat(filepath.Join(c.dir, store.FileName))
	must(b, err)
	b.ReportMetric(float64(file.Size())/1e6, "file-MB")
	b.ReportMetric(heapMB(), "heap-MB")
	debug.FreeOSMemory() // or the runtime would spend the rest on the set-up's garbage
	before := cpuUsed(b)
	time.Sleep(time.Minute)
	b.ReportMetric((cpuUsed(b)-before).Seconds()*1000, "cpu-ms/idle-minute")
}

// serve starts the judge, and sets Go's runtime as the command does.
func (c *crowd) serve() {
	c.start()
	cores := runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 3)
	limit := debug.SetMemoryLimit(200 << 20)
	c.t.Cleanup(func() {
		runtime.GOMAXPROCS(cores)
		debug.SetMemoryLimit(limit)
	})
}

// exchange times one order message, from its sending until its reply has been fetched.
func (c *crowd) exchange(from string, raw []byte) time.Duration {
	began := time.Now()
	c.post(raw)
	for !slices.ContainsFunc(c.read(from), func(l letter) bool { return l.kind() == "reply" }) {
		must(c.t, c.inboxes[from].Wait(c.t.Context()))
	}
	return time.Since(began)
}

func reportPercentile(b *testing.B, times []time.Duration, percent int) {
	slices.Sort(times)
	b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, fmt.Sprintf("reply-p%d-ms", percent))
}

func BenchmarkLatency(b *testing.B) {
	c := newCrowd(b, 100)
	c.serve()
	var times []time.Duration
	for b.Loop() {
		times = append(times, c.exchange(c.next()))
	}
	reportPercentile(b, times, 50)
	reportPercentile(b, times, 99)
}

// One operation is 100 games whose orders are all in, and fall due at once, while a player of another game keeps writing.
func BenchmarkHundredDeadlines(b *testing.B) {
	const other = "other@example.org"
	var committed, sent time.Duration
	var times []time.Duration
	for b.Loop() {
		c := newCrowd(b, 100)
		c.serve()
		for n := range c.games {
			for _, power := range powers {
				c.send(addressOf(power), "SIGNON "+copyName(n)+" "+password+"\n"+c.orders[power])
			}
		}
		c.say(other, "CREATE other "+password+" standard\nJOIN other "+password+" England\nSTART")
		c.pass(30 * time.Minute)
		began, done := time.Now(), time.Duration(0)
		c.judge.loop.Wake()
		for waiting := true; waiting; time.Sleep(100 * time.Millisecond) {
			due, err := c.judge.service.NextDue()
			must(b, err)
			if due.IsZero() || due.After(c.now()) {
				done = cmp.Or(done, time.Since(began))
			}
			unsent, _, err := c.judge.service.Ready(1)
			must(b, err)
			waiting = done == 0 || len(unsent) > 0
			times = append(times, c.exchange(other, c.write(other, "SIGNON other "+password+"\nF Lon - Nth")))
		}
		committed, sent = max(committed, done), max(sent, time.Since(began))
		c.stop()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(committed.Seconds(), "committed-s")
	b.ReportMetric(sent.Seconds(), "sent-s")
	reportPercentile(b, times, 50)
	reportPercentile(b, times, 99)
}
