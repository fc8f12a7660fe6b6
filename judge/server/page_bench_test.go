//go:build unix

package server

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// pageWeight is the compressed bytes of all that a game's page fetches before an order can be given.
func pageWeight(v *visitor) (bytes int) {
	paths := []string{"/g/demo", "/g/demo/view.json", "/g/demo/map.json", "/g/demo/board.json"}
	files, err := fs.Glob(os.DirFS("internal/web"), "static/*")
	must(v.t, err)
	for _, name := range files {
		paths = append(paths, "/"+name)
	}
	for _, path := range paths {
		bytes += len(v.do("GET", path, "", "Accept-Encoding", "gzip").want(http.StatusOK).body)
	}
	return bytes
}

func TestAGamesPageIsUnder300KB(t *testing.T) {
	r := newRig(t)
	r.startPage(false)
	r.startWorld()
	r.say(gm, signOn+"PROCESS")
	if bytes := pageWeight(r.signIn(yig)); bytes > 300_000 {
		t.Errorf("the page is %d bytes", bytes)
	}
}

// BenchmarkPage has 100 players, in 15 games, each give an order about every
// three seconds, and then fetch the view and the board as their page would.
func BenchmarkPage(b *testing.B) {
	const players, pause = 100, 3 * time.Second
	c := newCrowd(b, (players+len(powers)-1)/len(powers))
	c.startPage(false)
	var mu sync.Mutex
	waits := map[string][]time.Duration{}
	timed := func(route string, request func() response) {
		began := time.Now()
		status := request().StatusCode
		mu.Lock()
		defer mu.Unlock()
		if waits[route] = append(waits[route], time.Since(began)); status != http.StatusOK {
			b.Errorf("%s gave %d", route, status)
		}
	}
	var rounds []func()
	for n := range players {
		v, game, power := c.visit(), "/g/"+copyName(n/len(powers)), powers[n%len(powers)]
		v.do("POST", game+"/signin", "address="+at(power)+"&password="+password,
			"Content-Type", "application/x-www-form-urlencoded", "X-Forwarded-For", fmt.Sprint("192.0.2.", n)).want(http.StatusOK)
		v.get(game + "/board.json").want(http.StatusOK)
		orders := strings.Split(strings.TrimSpace(c.orders[power]), "\n")
		rounds = append(rounds, func() {
			for turn := range 10 * b.N {
				time.Sleep(rand.N(2 * pause))
				timed("say", func() response {
					return v.post(game+"/say", object{"text": orders[turn%len(orders)], "phase": "Spring 1932 Movement", "id": fmt.Sprint(turn)})
				})
				timed("view", func() response { return v.get(game + "/view.json") })
				timed("board", func() response { return v.get(game + "/board.json") })
			}
		})
	}
	b.ResetTimer()
	var all sync.WaitGroup
	for _, round := range rounds {
		all.Go(round)
	}
	all.Wait()
	for route, times := range waits {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, route+"-p50-ms")
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, route+"-p99-ms")
	}
	b.ReportMetric(float64(pageWeight(c.signIn(yig)))/1000, "page-KB")
}
