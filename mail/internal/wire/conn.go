// Package wire holds what the IMAP and SMTP libraries lack: time limits that
// always hold, OAuth logins, and STARTTLS under the client's own name.
package wire

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"
)

// mostTimeouts is how many timeouts an exchange may last while its bytes still trickle.
const mostTimeouts = 20

// A Conn can be freed from a silent server. The libraries overwrite deadlines
// and take no context, so only closing the connection works.
type Conn struct {
	net.Conn
	timeout time.Duration
	moved   atomic.Int64
}

// Dial connects over TCP.
func Dial(ctx context.Context, addr string, timeout time.Duration) (*Conn, error) {
	conn, err := (&net.Dialer{Timeout: timeout}).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	return &Conn{Conn: conn, timeout: timeout}, nil
}

func (c *Conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.moved.Add(int64(n))
	return n, err
}

func (c *Conn) Write(p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		var n int
		n, err = c.Conn.Write(p[written:min(len(p), written+16<<10)])
		written += n
		c.moved.Add(int64(n))
	}
	return written, err
}

// Guard runs an exchange, and closes the connection if ctx ends or nothing moves for a timeout.
func (c *Conn) Guard(ctx context.Context, exchange func() error) error {
	done, cause := make(chan struct{}), make(chan error, 1)
	go func() {
		err := c.watch(ctx, done)
		if err != nil {
			c.Close()
		}
		cause <- err
	}()
	err := exchange()
	close(done)
	if why := <-cause; why != nil && err != nil {
		return why
	}
	return err
}

func (c *Conn) watch(ctx context.Context, done <-chan struct{}) error {
	const looks = 4 // in each timeout
	ticker := time.NewTicker(c.timeout / looks)
	defer ticker.Stop()
	seen, still := c.moved.Load(), 0
	for range mostTimeouts * looks {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		still++
		if moved := c.moved.Load(); moved != seen {
			seen, still = moved, 0
		} else if still == looks {
			return fmt.Errorf("the server was silent for %v", c.timeout)
		}
	}
	return fmt.Errorf("the server had not finished after %v", mostTimeouts*c.timeout)
}

// IsLoopback reports whether a host is this machine's own, without asking DNS.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
