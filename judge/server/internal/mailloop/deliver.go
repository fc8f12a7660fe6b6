package mailloop

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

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
	// With no mailbox, a restore has nothing to read again.
	if err := s.FinishRestore(); err != nil {
		return err
	}
	if err := catchUp(ctx, s, out); err != nil {
		return err
	}
	// One batch's mail is written while the next is handled.
	handled := make(signal, 1)
	writer, working := errgroup.WithContext(ctx)
	writer.Go(func() error {
		for range handled {
			if err := drain(working, s, out); err != nil {
				return err
			}
		}
		return nil
	})
	err := inBatches(messages, func(batch [][]byte) error {
		arrivals := make([]mail.Arrival, len(batch))
		for i, raw := range batch {
			arrivals[i] = mail.Arrival{Raw: raw, Received: s.Now()}
		}
		defer handled.raise()
		return s.Receive(working, arrivals, nil)
	})
	close(handled)
	if err := cmp.Or(writer.Wait(), err); err != nil {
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
		batch, size = append(batch, raw), size+len(raw)
		if len(batch) == deliveryBatch || size >= batchBytes {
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
		receipts := make([]service.Receipt, len(tickets))
		var writers errgroup.Group
		for i, ticket := range tickets {
			writers.Go(func() error {
				parcel := s.Compose(ticket)
				receipts[i] = service.Receipt{Parcel: parcel, At: s.Now()}
				if parcel.Broken != nil {
					return nil //nolint:nilerr // Settle sets it aside
				}
				return store.WriteWhole(filepath.Join(out, parcel.Name+".eml"), func(f *os.File) error {
					_, err := f.Write(parcel.Raw)
					return err
				})
			})
		}
		if err := cmp.Or(writers.Wait(), store.SyncFolder(out), s.Trip(service.Sent)); err != nil {
			return err
		}
		if err := s.Settle(receipts); err != nil {
			return err
		}
	}
	return ctx.Err()
}
