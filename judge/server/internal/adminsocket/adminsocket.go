// Package adminsocket lets an operator's command reach the judge that holds a data
// folder, by HTTP over a Unix socket that only the folder's owner may open.
package adminsocket

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	socketName = "control.sock"
	// pointerName holds the folder's path and the socket's, when the data folder cannot hold the socket.
	pointerName = "control.path"
	// timeout bounds each read and write, so that a stalled client cannot pin a transaction.
	timeout = 30 * time.Second
	// errorTrailer carries a command's error, which may come after its output.
	// net/http takes no trailer over 4 KB.
	errorTrailer = "Error"
)

// ErrNoJudge says that no judge is listening for this data folder.
var ErrNoJudge = errors.New("no judge is running")

// A Request is one operator's command.
type Request struct{ Command, Table, Address string }

// A Handler carries out a request, and writes its output.
type Handler func(Request, io.Writer) error

// A Listener answers requests until it is closed.
type Listener struct {
	server   http.Server
	leftover []string
}

// Listen opens the socket of a data folder whose database the caller holds.
func Listen(dir string, handle Handler) (*Listener, error) {
	// A judge that crashed, or whose folder was copied, leaves these behind.
	path, pointer := filepath.Join(dir, socketName), filepath.Join(dir, pointerName)
	l := &Listener{server: http.Server{Handler: handle, ReadHeaderTimeout: timeout}, leftover: []string{path, pointer}}
	l.removeFiles()
	socket, err := net.Listen("unix", path)
	if err != nil {
		// A socket's path is limited to about 100 bytes, and some file systems hold none.
		socket, err = l.listenElsewhere(dir, pointer)
	}
	if err != nil {
		l.removeFiles()
		return nil, fmt.Errorf("open the control socket: %w", err)
	}
	if err := os.Chmod(socket.Addr().String(), 0o600); err != nil {
		return nil, errors.Join(err, socket.Close(), l.Close())
	}
	go func() { _ = l.server.Serve(socket) }() // it returns only on Close
	return l, nil
}

func (l *Listener) listenElsewhere(dir, pointer string) (net.Listener, error) {
	private, err := os.MkdirTemp("", "cthulhoid-")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(private, socketName)
	l.leftover = append(l.leftover, path, private)
	owner, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(pointer, []byte(owner+"\x00"+path), 0o600); err != nil {
		return nil, err
	}
	return net.Listen("unix", path)
}

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Trailer", errorTrailer)
	request := Request{Command: r.FormValue("command"), Table: r.FormValue("table"), Address: r.FormValue("address")}
	if err := h(request, timedWriter{w}); err != nil {
		w.Header().Set(errorTrailer, url.QueryEscape(fmt.Sprintf("%.300s", err)))
	}
	_, _ = timedWriter{w}.Write(nil) // the trailer gets a timeout of its own
}

type timedWriter struct{ http.ResponseWriter }

func (w timedWriter) Write(data []byte) (int, error) {
	if err := http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(timeout)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(data)
}

// Close stops listening, and waits for the requests in hand.
func (l *Listener) Close() error {
	defer l.removeFiles()
	return l.server.Shutdown(context.Background())
}

func (l *Listener) removeFiles() {
	for _, path := range l.leftover {
		os.Remove(path)
	}
}

func dial(ctx context.Context, dir string) (net.Conn, error) {
	path := filepath.Join(dir, socketName)
	if pointer, err := os.ReadFile(filepath.Join(dir, pointerName)); err == nil {
		// In a copy of the folder, the pointer leads to the original's judge.
		if owner, socket, _ := strings.Cut(string(pointer), "\x00"); isSameFolder(owner, dir) {
			path = socket
		}
	}
	return new(net.Dialer).DialContext(ctx, "unix", path)
}

func isSameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Listening reports whether a judge is serving a data folder.
func Listening(dir string) bool {
	conn, err := dial(context.Background(), dir)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// Ask sends a request to the judge that holds a data folder, and copies its output to w.
func Ask(ctx context.Context, dir string, request Request, w io.Writer) error {
	conn, err := dial(ctx, dir)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoJudge, err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	client := http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}}
	response, err := client.PostForm("http://judge/", url.Values{"command": {request.Command}, "table": {request.Table}, "address": {request.Address}})
	if err != nil {
		return fmt.Errorf("the running judge did not answer; if it is an older release, restart it: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if _, err := io.Copy(w, response.Body); err != nil {
		return fmt.Errorf("take the running judge's answer: %w", err)
	}
	if failure, _ := url.QueryUnescape(response.Trailer.Get(errorTrailer)); failure != "" {
		return errors.New(failure)
	}
	return nil
}
