package mailloop

import (
	"context"
	"sync"
	"time"
)

// A bell wakes a loop. Rings that it has not yet heard count as one.
type bell chan struct{}

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// sleep waits for the bell, for a time, or for ctx to end.
func (b bell) sleep(ctx context.Context, most time.Duration) {
	timer := time.NewTimer(most)
	defer timer.Stop()
	select {
	case <-b:
	case <-timer.C:
	case <-ctx.Done():
	}
}

// calls holds those who wait for a loop to run out of work.
type calls struct {
	mu      sync.Mutex
	waiting []chan struct{}
}

func (c *calls) wait(ctx context.Context, wake bell) error {
	done := make(chan struct{})
	c.mu.Lock()
	c.waiting = append(c.waiting, done)
	c.mu.Unlock()
	wake.ring()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// count is taken before a loop looks for work, so that only those who called
// by then are answered.
func (c *calls) count() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.waiting)
}

func (c *calls) answer(first int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, done := range c.waiting[:first] {
		close(done)
	}
	c.waiting = c.waiting[first:]
}

// A backoff spaces out the tries of a task that keeps failing.
type backoff struct{ pause time.Duration }

func (b *backoff) next() time.Duration {
	b.pause = min(max(2*b.pause, firstPause), longestPause)
	return b.pause
}
