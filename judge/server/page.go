package server

import (
	"context"
	"fmt"
	"net"
	"net/url"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/judge/server/internal/web"
	"cthulhoid/mail/postoffice"
)

// pageURL gives where players find the page, or nil if there is none.
func (o Options) pageURL() (*url.URL, error) {
	switch {
	case o.PageURL != "":
		return web.ParseURL(o.PageURL)
	case o.PageListener != nil:
		return &url.URL{Scheme: "http", Host: o.PageListener.Addr().String()}, nil
	}
	return nil, nil
}

// servePage starts the page, if there is one, and gives a function that stops it. The office is nil with a real mailbox.
func (j *Judge) servePage(ctx context.Context, office *postoffice.Office) (stop func() error, err error) {
	listener := j.options.PageListener
	if listener == nil {
		return func() error { return nil }, nil
	}
	if host, _, _ := net.SplitHostPort(listener.Addr().String()); office != nil && (!web.IsLoopback(host) || !web.IsLoopback(j.pageURL.Hostname())) {
		return nil, fmt.Errorf("in the embedded post office anyone may sign in as anyone, so the page is served only on loopback, and not at %s", j.pageURL)
	}
	j.service.SetSite(service.Site{URL: j.pageURL.String(), Office: office != nil})
	ctx, cancel := context.WithCancel(ctx)
	served := make(chan error, 1)
	go func() {
		err := web.Serve(ctx, listener, web.Options{Service: j.service, URL: j.pageURL, Office: office, Wake: j.loop.Nudge, CatchUp: j.CatchUp})
		j.service.Trouble("serve the page", err)
		served <- err
	}()
	return func() error {
		cancel()
		return <-served
	}, nil
}
