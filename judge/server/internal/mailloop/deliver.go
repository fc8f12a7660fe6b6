package mailloop

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

const (
	// deliveryBatch is larger than a mailbox's, since nobody waits for the first reply.
	deliveryBatch = 256
	// batchBytes bounds the messages that are held at once.
	batchBytes = 8 << 20
	// filesAtOnce is large, because syncs that wait together share one write to the disk's journal.
	filesAtOnce = 128
)

// Deliver does what is due, handles each message as arriving now, and writes
// all outgoing mail into a folder. If messages yields an error, those before it count.
func Deliver(ctx context.Context, s *service.Service, messages iter.Seq2[[]byte, error], out string) error {
	if err := os.MkdirAll(out, 0o700); err != nil {
		return err
	}
	if err := catchUp(ctx, s, out); err != nil {
		return err
	}
	// One batch's mail is written while the next is handled.
	handled, written := make(bell, 1), make(chan error)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		for range handled {
			if err := drain(ctx, s, out); err != nil {
				cancel(err)
			}
		}
		written <- context.Cause(ctx)
	}()
	err := inBatches(messages, func(batch [][]byte) error {
		arrivals := make([]mail.Arrival, len(batch))
		for i, raw := range batch {
			arrivals[i] = mail.Arrival{Raw: raw, Received: s.Now()}
		}
		defer handled.ring()
		return s.Receive(ctx, arrivals, nil)
	})
	close(handled)
	if err := cmp.Or(<-written, err); err != nil {
		return err
	}
	return catchUp(ctx, s, out)
}

// inBatches hands over messages in order, up to the first error.
func inBatches(messages iter.Seq2[[]byte, error], handle func([][]byte) error) error {
	var batch [][]byte
	var size int
	for raw, err := range messages {
		if err != nil {
			return errors.Join(err, handle(batch))
		}
		if batch, size = append(batch, raw), size+len(raw); len(batch) == deliveryBatch || size >= batchBytes {
			if err := handle(batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
	}
	return handle(batch)
}

func catchUp(ctx context.Context, s *service.Service, out string) error {
	for now := s.Now(); ; {
		if err := drain(ctx, s, out); err != nil {
			return err
		}
		if found, err := s.Tick(now); err != nil || !found {
			return err
		}
	}
}

// drain moves the outbox into a folder. A mail leaves the outbox only once its file is on disk.
func drain(ctx context.Context, s *service.Service, out string) error {
	for ctx.Err() == nil {
		tickets, _, err := s.Ready(filesAtOnce)
		if err != nil || len(tickets) == 0 {
			return err
		}
		receipts, failures := make([]service.Receipt, len(tickets)), make([]error, len(tickets))
		var writers sync.WaitGroup
		for i, ticket := range tickets {
			writers.Go(func() {
				parcel := s.Compose(ticket)
				if receipts[i] = (service.Receipt{Parcel: parcel, At: s.Now()}); parcel.Broken == nil {
					failures[i] = store.WriteWhole(filepath.Join(out, parcel.Name+".eml"), func(f *os.File) error {
						_, err := f.Write(parcel.Raw)
						return err
					})
				}
			})
		}
		writers.Wait()
		if err := cmp.Or(cmp.Or(failures...), store.SyncFolder(out), s.Trip(service.Sent)); err != nil {
			return err
		}
		if err := s.Settle(receipts); err != nil {
			return err
		}
	}
	return ctx.Err()
}
