package web

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service"
)

// The limits on requests. Rates are for each seat, or for each client that has none.
const (
	largestBody     = 512 << 10 // a message's 256 KB of text, as JSON
	largestHeader   = 32 << 10
	requestsASecond = 30
	requestBurst    = 300
	signInsASecond  = 0.5 // each costs a password hash
	signInBurst     = 30
	trialsASecond   = 3 // each may cost a message's budget
	trialBurst      = 60
)

const contentPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// A handler answers a request, unless it gives an error.
type handler func(http.ResponseWriter, *http.Request) error

// A refusal is an error whose words are for whoever sent the request.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

var (
	errVisitor = refusal{http.StatusUnauthorized, "You are not signed in to this game."}
	errNoGame  = refusal{http.StatusNotFound, "There is no game by that name."}
	errTooFast = refusal{http.StatusTooManyRequests, "That is too many requests. Wait a few seconds, and try again."}
	errTooBig  = refusal{http.StatusRequestEntityTooLarge, "That is too large: a request may have at most 512 KB."}
)

// serve puts the checks that every request must pass before a handler, and words its errors.
func (s *site) serve(h handler, fail func(http.ResponseWriter, refusal)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		r.Body = http.MaxBytesReader(w, r.Body, largestBody)
		err := s.admit(r)
		if err == nil {
			err = h(w, r)
		}
		if err == nil {
			return
		}
		refused := s.refusalFor(r, err)
		if refused == errTooFast {
			w.Header().Set("Retry-After", "2")
		}
		fail(w, refused)
	}
}

var crossOrigin = http.NewCrossOriginProtection()

func (s *site) admit(r *http.Request) error {
	switch {
	case !s.isOwnHost(r.Host):
		return refusal{http.StatusForbidden, "This judge does not answer to that host name. Its page is at " + s.URL.String() + "."}
	case crossOrigin.Check(r) != nil:
		return refusal{http.StatusForbidden, "This request came from another site, so nothing was done."}
	case r.ContentLength > largestBody:
		return errTooBig
	case !s.requests.allow(s.sender(r)):
		return errTooFast
	}
	return nil
}

// sender names whose limit a request counts against.
func (s *site) sender(r *http.Request) string {
	if session := sessionOf(r); session.Token != "" {
		if address := s.Service.Holder(session); address != "" {
			return session.Table + " " + address
		}
	}
	return s.client(r)
}

// isOwnHost keeps out a site that has pointed its own name at this machine.
func (s *site) isOwnHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return strings.EqualFold(name, s.URL.Hostname()) || IsLoopback(name)
}

// IsLoopback reports whether a host name or IP address means this machine.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// client names a request's sender. Only a proxy on a private address is believed about whom it speaks for.
func (s *site) client(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	ip := peer.Addr().Unmap()
	if s.Office == nil && (ip.IsLoopback() || ip.IsPrivate()) {
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		if last, err := netip.ParseAddr(strings.TrimSpace(hops[len(hops)-1])); err == nil {
			ip = last.Unmap()
		}
	}
	if ip.Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String() // one subscriber has them all
	}
	return ip.String()
}

func (s *site) refusalFor(r *http.Request, err error) refusal {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	_, tooBig := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooBig:
		return errTooBig
	case errors.Is(err, service.ErrNoTable):
		return errNoGame
	case errors.Is(err, service.ErrSignedOut):
		return errVisitor
	case hosted.IsMistake(err):
		return refusal{http.StatusBadRequest, err.Error()}
	}
	s.Service.Log().Error("the page could not answer", "route", r.Pattern, "cause", err.Error())
	return refusal{http.StatusInternalServerError, "A fault in the judge kept it from answering, and nothing was done. The operator's log has the cause."}
}

// A limiter holds a bucket of tokens for each of the latest senders.
type limiter struct {
	rate    rate.Limit
	burst   int
	buckets *lru.Cache[string, *rate.Limiter]
}

func newLimiter(aSecond rate.Limit, burst int) *limiter {
	buckets, _ := lru.New[string, *rate.Limiter](10_000) // it refuses only a size below 1
	return &limiter{aSecond, burst, buckets}
}

func (l *limiter) allow(key string) bool {
	bucket, found := l.buckets.Get(key)
	if !found {
		bucket = rate.NewLimiter(l.rate, l.burst)
		l.buckets.Add(key, bucket)
	}
	return bucket.Allow()
}
