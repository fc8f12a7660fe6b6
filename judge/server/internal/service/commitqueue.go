package service

import "sync"

// A commitQueue lets the changes that arrive during one commit share the next, since most of a commit is the wait for the disk.
type commitQueue struct {
	mu      sync.Mutex
	waiting []*queuedChange
	// busy says that a caller is committing, and will hand that job on.
	busy bool
}

type queuedChange struct {
	do  func(*change) error
	err error
	// leads gets false once the change is done, or true if its caller must commit all that waits.
	leads chan bool
}

// updateShared is update for a change that undoes itself if it fails.
func (s *Service) updateShared(do func(*change) error) error {
	mine := &queuedChange{do: do, leads: make(chan bool, 1)}
	if !s.commits.join(mine) && !<-mine.leads {
		return mine.err
	}
	batch := s.commits.take()
	defer s.commits.handOn()
	err := s.update(func(c *change) error {
		for _, queued := range batch {
			queued.err = queued.do(c)
		}
		return nil
	})
	for _, queued := range batch {
		if err != nil {
			queued.err = err
		}
		queued.leads <- false
	}
	return mine.err
}

// join reports whether the change is the first, and so must commit.
func (q *commitQueue) join(c *queuedChange) (leads bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	leads, q.busy, q.waiting = !q.busy, true, append(q.waiting, c)
	return leads
}

func (q *commitQueue) take() (batch []*queuedChange) {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch, q.waiting = q.waiting, nil
	return batch
}

func (q *commitQueue) handOn() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.busy = len(q.waiting) > 0; q.busy {
		q.waiting[0].leads <- true
	}
}
