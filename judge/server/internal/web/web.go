// Package web serves the page: a second way to say the mail commands. What it
// shows is built from one reader's view, and what it is told goes to the service as lines.
package web

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail/postoffice"
)

//go:embed static templates
var files embed.FS

// Options say what a site serves, and where.
type Options struct {
	Service *service.Service
	// URL is where players find the site.
	URL *url.URL
	// Office is the embedded post office, if that is what the judge runs against.
	Office *postoffice.Office
	// Wake tells the mail loop that there is mail to send, and CatchUp waits until it has nothing left to do.
	Wake    func()
	CatchUp func(context.Context) error
}

type site struct {
	Options
	requests, signIns, trials *limiter
}

// ParseURL checks the address at which players are to find the page.
func ParseURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || u.User != nil ||
		u.Path != "" && u.Path != "/" || u.RawQuery != "" || u.Fragment != "" {
		return nil, fmt.Errorf("the page's URL %q should look like https://judge.example.org, with no path", text)
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host}, nil
}

// Handler gives the whole site.
func Handler(o Options) http.Handler {
	s := &site{o, newLimiter(requestsASecond, requestBurst), newLimiter(signInsASecond, signInBurst), newLimiter(trialsASecond, trialBurst)}
	mux := http.NewServeMux()
	page := func(pattern string, h handler) { mux.Handle(pattern, s.serve(h, s.failPage)) }
	data := func(pattern string, h handler) { mux.Handle(pattern, s.serve(h, failJSON)) }

	page("GET /{$}", s.index)
	page("/", func(http.ResponseWriter, *http.Request) error {
		return refusal{http.StatusNotFound, "There is no such page."}
	})
	page("GET /static/{file}", serveStatic)
	page("GET /g/{game}", s.gamePage)
	page("GET /g/{game}/signin", s.signInPage)
	page("POST /g/{game}/signin", s.signIn)
	page("POST /g/{game}/link", s.mailLink)
	page("GET /g/{game}/enter", s.linkPage)
	page("POST /g/{game}/enter", s.followLink)
	page("POST /g/{game}/signout", s.signOut)

	data("GET /g/{game}/view.json", s.view)
	data("GET /g/{game}/map.json", s.ground)
	data("GET /g/{game}/board.json", s.board)
	data("GET /g/{game}/choices.json", s.choices)
	data("GET /g/{game}/turn.json", s.turn)
	data("GET /g/{game}/press.json", s.press)
	data("POST /g/{game}/say", s.say)
	data("POST /g/{game}/press", s.sendPress)
	data("POST /g/{game}/sandbox", s.sandbox)

	if o.Office != nil {
		page("POST /address", s.chooseAddress)
		page("POST /play", s.playBots)
		page("GET /mail", s.mailPage)
		page("GET /mail/{uid}/html", s.mailHTML)
		page("GET /mail/{uid}/part/{part}", s.mailPart)
		data("GET /mail/list.json", s.mailList)
		data("GET /mail/{uid}/text.json", s.mailText)
		data("POST /mail/send", s.mailSend)
	}
	return gzhttp.GzipHandler(mux)
}

// Serve runs the site until ctx ends, and lets the requests in hand finish.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	server := &http.Server{
		Handler:           Handler(o),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      60 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    largestHeader,
		ErrorLog:          slog.NewLogLogger(o.Service.Log().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("the page: %w", err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return nil
}
