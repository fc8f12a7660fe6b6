package service

import (
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	// A sender's share is one part in shareDivisor of the judge's time, and up to savedShare of it can be saved up.
	shareDivisor = 10
	savedShare   = 300 * time.Millisecond
	// pictureCost is charged for each picture that a message has the judge paint later.
	pictureCost = 15 * time.Millisecond
	mostSenders = 4096
)

// Shares counts how much of the judge's time each sender's mail has taken.
// That decides whose mail goes first, and never what becomes of a message.
type Shares struct {
	mu      sync.Mutex
	senders *lru.Cache[string, share]
}

type share struct {
	paidOff time.Time     // when all that the sender has used will have been earned
	last    time.Duration // the cost of their last message
}

func newShares() *Shares {
	senders, _ := lru.New[string, share](mostSenders) // only a size below 1 fails
	return &Shares{senders: senders}
}

func (s *Shares) charge(from string, cost time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	paidOff := time.Now()
	if earlier, _ := s.senders.Get(from); earlier.paidOff.After(paidOff) {
		paidOff = earlier.paidOff
	}
	s.senders.Add(from, share{paidOff.Add(cost * shareDivisor), cost})
}

// Of gives the cost of a sender's last message, or 0, and whether they have had more than their share.
func (s *Shares) Of(from string) (last time.Duration, overspent bool) {
	sender, _ := s.senders.Peek(from)
	return sender.last, time.Until(sender.paidOff) > savedShare*shareDivisor
}
