package mailloop

import (
	"context"
	"sync"
	"time"
)

// A signal wakes a loop. Those that it has not yet taken count as one.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// sleep waits for the signal, for a time, or for ctx to end.
func (s signal) sleep(ctx context.Context, most time.Duration) (woken bool) {
	timer := time.NewTimer(most)
	defer timer.Stop()
	select {
	case <-s:
		return true
	case <-timer.C:
	case <-ctx.Done():
	}
	return false
}

// waiters holds those who wait for a loop to run out of work.
type waiters struct {
	mu      sync.Mutex
	waiting []chan struct{}
}

func (w *waiters) wait(ctx context.Context, wake signal) error {
	done := make(chan struct{})
	w.mu.Lock()
	w.waiting = append(w.waiting, done)
	w.mu.Unlock()
	wake.raise()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// count is taken before a loop looks for work, so that only those who called
// by then are answered.
func (w *waiters) count() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.waiting)
}

func (w *waiters) answer(first int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, done := range w.waiting[:first] {
		close(done)
	}
	w.waiting = w.waiting[first:]
}

// A backoff spaces out the tries of a task that keeps failing.
type backoff struct{ pause time.Duration }

func (b *backoff) next() time.Duration {
	b.pause = min(max(2*b.pause, firstPause), longestPause)
	return b.pause
}

func isClosed(done chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
