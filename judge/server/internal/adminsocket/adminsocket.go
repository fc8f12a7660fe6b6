// Package adminsocket lets an operator's command reach the judge that holds a data
// folder, through a Unix socket that only the folder's owner may open.
package adminsocket

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	socketName = "control.sock"
	// pointerName holds the folder's path and the socket's, when the data folder cannot hold the socket.
	pointerName = "control.path"
	// patience bounds each read and write, so that a stalled client cannot pin a transaction.
	patience = 30 * time.Second
)

// ErrNoJudge says that no judge is listening for this data folder.
var ErrNoJudge = errors.New("no judge is running")

// A Request is one operator's command.
type Request struct{ Command, Table, Address string }

// A Handler carries out a request, and writes its output.
type Handler func(Request, io.Writer) error

// frame is one piece of an answer. The last has Done set.
type frame struct {
	Data []byte
	Done bool
	Err  string
}

// A Listener answers requests until it is closed.
type Listener struct {
	socket   net.Listener
	leftover []string
	busy     sync.WaitGroup
}

// Listen opens the socket of a data folder whose database the caller holds.
func Listen(dir string, handle Handler) (*Listener, error) {
	forget(dir)
	l := &Listener{}
	path := filepath.Join(dir, socketName)
	var err error
	if l.socket, err = net.Listen("unix", path); err != nil {
		// A socket's path is limited to about 100 bytes, and some file systems hold none.
		if path, err = l.listenElsewhere(dir); err != nil {
			l.tidy()
			return nil, fmt.Errorf("open the control socket: %w", err)
		}
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	l.busy.Go(func() { l.accept(handle) })
	return l, nil
}

func (l *Listener) listenElsewhere(dir string) (string, error) {
	private, err := os.MkdirTemp("", "cthulhoid-")
	if err != nil {
		return "", err
	}
	path, pointer := filepath.Join(private, socketName), filepath.Join(dir, pointerName)
	l.leftover = []string{pointer, private}
	owner, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(pointer, []byte(owner+"\x00"+path), 0o600); err != nil {
		return "", err
	}
	l.socket, err = net.Listen("unix", path)
	return path, err
}

// forget removes what a judge that crashed, or whose folder was copied, left behind.
func forget(dir string) {
	os.Remove(filepath.Join(dir, socketName))
	os.Remove(filepath.Join(dir, pointerName))
}

func (l *Listener) accept(handle Handler) {
	for {
		conn, err := l.socket.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			time.Sleep(time.Second) // out of file descriptors, most likely
			continue
		}
		l.busy.Go(func() { answer(conn, handle) })
	}
}

func answer(conn net.Conn, handle Handler) {
	defer conn.Close()
	var request Request
	if conn.SetReadDeadline(time.Now().Add(patience)) != nil || gob.NewDecoder(conn).Decode(&request) != nil {
		return
	}
	out := &frameWriter{conn, gob.NewEncoder(conn)}
	last := frame{Done: true}
	if err := handle(request, out); err != nil {
		last.Err = err.Error()
	}
	_ = out.send(last) // a client that has gone needs no answer
}

type frameWriter struct {
	conn    net.Conn
	encoder *gob.Encoder
}

func (w *frameWriter) Write(data []byte) (int, error) {
	if err := w.send(frame{Data: data}); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (w *frameWriter) send(f frame) error {
	if err := w.conn.SetWriteDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	return w.encoder.Encode(f)
}

// Close stops listening, and waits for the requests in hand.
func (l *Listener) Close() error {
	err := l.socket.Close()
	l.busy.Wait()
	l.tidy()
	return err
}

func (l *Listener) tidy() {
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
	if err := gob.NewEncoder(conn).Encode(request); err != nil {
		return fmt.Errorf("ask the running judge: %w", err)
	}
	for decoder := gob.NewDecoder(conn); ; {
		var f frame
		if err := decoder.Decode(&f); err != nil {
			return fmt.Errorf("the running judge did not finish its answer: %w", err)
		}
		if _, err := w.Write(f.Data); err != nil {
			return err
		}
		if f.Err != "" {
			return errors.New(f.Err)
		} else if f.Done {
			return nil
		}
	}
}
