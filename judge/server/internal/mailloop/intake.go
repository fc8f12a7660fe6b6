package mailloop

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

const (
	// batchSize is how many waiting messages share a commit.
	batchSize = 64
	// A sender whose last message cost less than cheap may have senderBatch in a commit, and any other one.
	cheap, senderBatch = 10 * time.Millisecond, 4
	// largeMail is the size above which a message is fetched on a second connection.
	largeMail = 256 << 10
	// patience is how long new mail waits for another sender's earlier message to be prepared.
	patience = 100 * time.Millisecond
	// longestRest bounds the pause between one heavy message and the next.
	longestRest = 2 * time.Second
)

// An intake chooses which mail is handled next, and prepares it.
//
// Mail goes in the order of its arrival, but for three kinds that others may
// overtake: a large message, one from a sender who has had more than their
// share, and a new one that is slow to prepare. The first two are heavy, and are
// taken one at a time; a large one comes by a second connection. Nothing overtakes its own sender's mail,
// a GM's does not overtake their players', and mail about a game does not overtake a CREATE or JOIN of it.
type intake struct {
	service     *service.Service
	inbox, side *mail.Inbox
	vouch       service.Voucher
	wake        signal

	jobs    map[uint64]*job // by Arrival.Key
	running sync.WaitGroup
	// onSide is the heavy message in hand. If resting, the next waits for restUntil.
	resting   bool
	onSide    *job
	restUntil time.Time
	// turns holds the senders who have had it, latest last.
	turns []string
}

// A job is a message that is being prepared. Its results are set once done is closed.
type job struct {
	mail.Arrival
	began time.Time
	done  chan struct{}
	// unwatched says that the reader has gone on without it, and must be woken.
	unwatched atomic.Bool

	// enters holds the tables that the message creates or joins, once it has been read.
	enters atomic.Pointer[[]string]

	prepared *service.Incoming // nil if the message could not be fetched
	err      error
}

// A batch is what may be committed now.
type batch struct {
	jobs []*job
	// overtaken holds when the oldest message of each sender who is left waiting was received.
	overtaken map[string]time.Time
	// whole says that the mailbox holds no mail but that of the jobs and those senders.
	whole bool
}

// next gives the mail that is ready, having waited for what may not be overtaken.
func (in *intake) next(ctx context.Context) (batch, error) {
	listed, err := in.inbox.List(ctx)
	if err != nil {
		return batch{}, err
	}
	in.forgetUnlisted(listed)
	light, heavy, reached := in.choose(listed)
	if err := in.start(ctx, light); err != nil {
		return batch{}, err
	}
	if err := in.startOnSide(ctx, heavy); err != nil {
		return batch{}, err
	}
	b, err := in.gather(ctx, listed[:reached], light)
	b.whole = b.whole && reached == len(listed)
	return b, err
}

// forgetUnlisted drops the jobs whose mail has been deleted or renumbered.
func (in *intake) forgetUnlisted(listed []mail.Arrival) {
	for key, j := range in.jobs {
		if j.isDone() && !slices.ContainsFunc(listed, func(a mail.Arrival) bool { return a.Key() == key }) {
			in.forget(j)
		}
	}
}

func (in *intake) forget(j *job) {
	delete(in.jobs, j.Key())
	if j == in.onSide {
		cost, _ := in.service.Shares().Of(j.From)
		in.onSide, in.restUntil = nil, time.Now().Add(min(cost, longestRest))
	}
}

// choose gives the messages to start on, from those before reached. Of each sender's heavy mail it gives only the first.
func (in *intake) choose(listed []mail.Arrival) (light, heavy []mail.Arrival, reached int) {
	waiting, taken := map[string]time.Time{}, map[string]int{}
	for i, a := range listed {
		if _, behind := waiting[a.From]; behind {
			continue
		}
		last, overspent := in.service.Shares().Of(a.From)
		switch j := in.jobs[a.Key()]; {
		case j != nil && j.isDone():
			taken[a.From]++
		case j != nil, in.service.LeadsAny(a.From, waiting):
			waiting[a.From] = a.Received
		case overspent, a.Size > largeMail:
			waiting[a.From], heavy = a.Received, append(heavy, a)
		case len(light) == batchSize, taken[a.From] >= senderBatch, taken[a.From] > 0 && (last == 0 || last > cheap):
			return light, heavy, i
		default:
			taken[a.From]++
			light = append(light, a)
		}
	}
	return light, heavy, len(listed)
}

func (in *intake) start(ctx context.Context, light []mail.Arrival) error {
	arrivals, err := in.inbox.Download(ctx, light)
	if err != nil {
		return err
	}
	for _, a := range arrivals {
		in.run(a, func(j *job) { in.prepare(ctx, j, a) })
	}
	if len(arrivals) == 0 {
		return nil
	}
	return in.service.Trip(service.Fetched)
}

// startOnSide begins on one heavy message, if it may: that of the sender who has gone longest without a turn.
func (in *intake) startOnSide(ctx context.Context, heavy []mail.Arrival) error {
	in.resting = in.onSide == nil && len(heavy) > 0 && time.Now().Before(in.restUntil)
	if in.onSide != nil || in.resting {
		return nil
	}
	if len(heavy) == 0 {
		in.side.Close()
		in.turns = nil
		return nil
	}
	a := slices.MinFunc(heavy, func(a, b mail.Arrival) int { return slices.Index(in.turns, a.From) - slices.Index(in.turns, b.From) })
	in.turns = append(slices.DeleteFunc(in.turns, func(from string) bool { return from == a.From }), a.From)
	if a.Size <= largeMail {
		err := in.start(ctx, []mail.Arrival{a})
		in.onSide = in.jobs[a.Key()]
		in.resting = in.onSide == nil // it was passed over, so the next may go at once
		return err
	}
	in.onSide = in.run(a, func(j *job) {
		var fetched []mail.Arrival
		fetched, j.err = in.side.Download(ctx, []mail.Arrival{a})
		if len(fetched) > 0 {
			in.prepare(ctx, j, fetched[0])
		}
	})
	return nil
}

func (in *intake) prepare(ctx context.Context, j *job, a mail.Arrival) {
	message := in.service.Read(a)
	j.enters.Store(new(message.Enters()))
	if j.err = in.service.Prepare(ctx, message, in.vouch); j.err == nil {
		j.prepared = message
	}
}

func (in *intake) run(a mail.Arrival, prepare func(*job)) *job {
	j := &job{Arrival: a, began: time.Now(), done: make(chan struct{})}
	j.Raw = nil
	in.jobs[a.Key()] = j
	in.running.Go(func() {
		prepare(j)
		close(j.done)
		if j.unwatched.Load() {
			in.wake.raise()
		}
	})
	return j
}

func (j *job) entering() []string {
	if j == nil || j.enters.Load() == nil {
		return nil
	}
	return *j.enters.Load()
}

func (j *job) isDone() bool { return isClosed(j.done) }

// gather makes a batch of the jobs that are done.
func (in *intake) gather(ctx context.Context, listed, light []mail.Arrival) (batch, error) {
	b := batch{overtaken: map[string]time.Time{}}
	var entered []string // by the mail that is overtaken
	for _, a := range listed {
		if _, behind := b.overtaken[a.From]; behind {
			continue
		}
		j := in.jobs[a.Key()]
		switch {
		case j == nil && slices.ContainsFunc(light, func(l mail.Arrival) bool { return l.Key() == a.Key() }):
			return b, nil // the server has yet to give it
		case j != nil && j == in.onSide && in.service.LeadsAny(a.From, b.overtaken):
			// The player's message that it waits for may be heavy too, so it gives up its place.
			if in.await(ctx, j) {
				in.onSide, in.resting = nil, true
			}
			b.overtaken[a.From] = a.Received
		case j == nil, in.service.LeadsAny(a.From, b.overtaken), !in.await(ctx, j):
			b.overtaken[a.From] = a.Received
			entered = append(entered, j.entering()...)
		case j.prepared == nil:
			in.forget(j)
			return b, j.err
		case j != in.onSide && j.prepared.Mentions(entered):
			b.overtaken[a.From] = a.Received
			entered = append(entered, j.entering()...)
		default:
			b.jobs = append(b.jobs, j)
		}
	}
	b.whole = true
	return b, nil
}

// await waits for a job for as long as it may hold others up. Mail that has lain
// in the mailbox may have been sent hours apart, so its order is kept at any cost.
func (in *intake) await(ctx context.Context, j *job) (done bool) {
	var expired <-chan time.Time
	if j == in.onSide {
		expired = time.After(0)
	} else if in.service.Now().Sub(j.Received) < clockSkew {
		expired = time.After(patience - time.Since(j.began))
	}
	select {
	case <-j.done:
	case <-expired:
	case <-ctx.Done():
	}
	j.unwatched.Store(true)
	return j.isDone()
}

// close waits for the jobs, whose context must have ended.
func (in *intake) close() {
	in.running.Wait()
	in.side.Close()
	in.inbox.Close()
}
